import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { highlight, html, renderPage, searchableList, table, userParagraph } from '../../../src/core/pages/page.js';
import { barPlot, linePlot, scatterPlot } from '../../../src/core/pages/plots.js';
import { describeInBrowser, openPage } from '../../support/browser.js';
import { folderWith, genrewise } from '../../support/index.js';

const MARKUP = `</title></svg><img src=x><i a="'">&amp;`;

test('html escapes text, keeps markup and drops absent parts', () => {
  expect(html`<a title="${'"'}">${['<', html`<b>`, 0, undefined, false]}`.markup).toBe('<a title="&#34;">&#60;<b>0');
});

test('highlight takes overlapping ranges in any order', () => {
  const ranges = [
    { start: 3, end: 5 },
    { start: 0, end: 2 },
    { start: 1, end: 2 },
  ];
  expect(highlight('a<bcde', ranges).markup).toBe('<mark>a&#60;</mark>b<mark>cd</mark>e');
});

test('a plot with no values is left out', () => {
  expect(barPlot([{ label: 'a', value: null }], { title: 'Nothing' }).markup).toBe('');
});

describeInBrowser('pages', () => {
  test("users' markup stays text in every part of the kit, and nothing breaches the policy", async () => {
    const labels = { title: MARKUP, x: MARKUP, y: MARKUP };
    const points = [1, 2, 3].map((x) => ({ x, y: x * x, label: MARKUP, series: x > 1 ? MARKUP : 'b' }));
    const body = [
      table([MARKUP], [[MARKUP]]),
      barPlot(
        points.map(({ x, series }) => ({ label: MARKUP + x, value: x - 1.5, series })),
        labels,
      ),
      linePlot(points, labels),
      scatterPlot(points, labels),
      searchableList([userParagraph(MARKUP)], MARKUP),
    ];
    const path = folderWith()('kit.html');
    writeFileSync(path, renderPage({ title: MARKUP, sections: [{ title: MARKUP, note: MARKUP, body }] }));
    const { page, problems } = await openPage(path);
    expect(await page.locator('img, i').count()).toBe(0);
    expect([await page.title(), await page.locator('td').textContent()]).toEqual([MARKUP, MARKUP]);
    expect(await page.locator('figure > svg [aria-label=bar] rect').count()).toBe(3);
    expect(await page.locator('figure > svg circle').count()).toBe(6);
    expect(await page.locator('section').evaluate((section) => getComputedStyle(section).borderRadius)).toBe('10px');
    expect(problems).toEqual([]);
  });

  test('the score report lists the worst segment first, searches, pages and sets Arabic from the right', async () => {
    const lines = Array.from({ length: 60 }, (_, at) => `The Café opens on day ${at}.`);
    const path = folderWith({
      'ref.txt': [...lines, 'كَتَبَ الولد رسالة.'].join('\n'),
      'x.old.txt': [...lines, MARKUP].join('\n'),
      'x.new.txt': [...lines, 'كتب الولد.'].join('\n'),
      docs: `${'news\td1\n'.repeat(60)}chat\td2\n`,
    });
    const files = [path('x.old.txt'), path('x.new.txt'), '--ref', path('ref.txt'), '--docs', path('docs')];
    const { stdout } = genrewise(['score', ...files, '--bootstrap', '--json', '--report', path('report.html')]);
    expect(JSON.parse(stdout).systems[0].segments).toBeUndefined();
    const { page, problems } = await openPage(path('report.html'));
    expect(await page.locator('#section-1 td:first-child').allTextContents()).toEqual(['old', 'new']);
    const list = page.locator('.searchable').last();
    const shown = list.locator('li:visible');
    const segments = shown.first().locator('.segment');
    expect(await segments.nth(1).textContent()).toBe(MARKUP);
    expect(await segments.evaluateAll((all) => all.map((one) => getComputedStyle(one).direction))).toEqual([
      'rtl',
      'ltr',
      'rtl',
    ]);
    expect(await shown.count()).toBe(50);
    await list.locator('button').click();
    expect(await shown.count()).toBe(61);
    for (const [query, found] of [
      ['CAFE 59.', 1],
      ['رسالة', 1],
      ['zebra', 0],
    ] as const) {
      await list.locator('input').fill(query);
      expect([await shown.count(), await list.locator('output').textContent()]).toEqual([found, `${found} of 61`]);
    }
    expect(problems).toEqual([]);
  });
});
