import { expect, it } from 'vitest';
import { type CheckResult, checkDelivery } from '../../../src/index.js';
import { describeInBrowser, openPage } from '../../support/browser.js';
import { folderWith, genrewise } from '../../support/index.js';

const unit = (id: number, source: string, target: string, attributes = '') =>
  `<trans-unit id="${id}" ${attributes}><source>${source}</source><target>${target}</target></trans-unit>\n`;

const path = folderWith({
  'text.en': 'Wait 30 seconds.\nClose the lid.\n\nThe filter is clean.\nClose the lid.\n',
  'text.de': 'Warten Sie 13 Sekunden.\nSchließen Sie den Deckel.\n\nDas Sieb ist sauber.\nMachen Sie die Klappe zu.\n',
  'good.de': 'Warten Sie 30 Sekunden\nDen Deckel schließen.\n\nDer Filter ist sauber.\nDen Deckel schließen.\n',
  'short.de': 'Warten Sie.\n',
  'terms.tsv': 'en\tde\nfilter\tFilter\n',
  'job.xlf': `<xliff version="1.2"><file source-language="en" target-language="de"><body>\n${[
    unit(1, 'Press <g id="1">Start</g>', '<g id="1">Start</g> drücken'),
    unit(2, 'Press <g id="1">Stop</g>', 'Stopp drücken'),
    unit(3, 'Acme Home', '', 'translate="no"'),
    unit(4, 'Cancel', ''),
    unit(5, 'Wait 5 days', '&lt;script&gt;alert(6)&lt;/script&gt;'),
  ].join('')}</body></file></xliff>`,
});
const pair = { from: 'en', to: 'de', threads: 1 };
const check = (...args: string[]) => genrewise(['check', ...args, '--from', 'en', '--to', 'de', '--threads', '1']);
const brief = ({ findings }: CheckResult) => findings.map(({ line, severity, kind }) => `${line} ${severity} ${kind}`);

it('lists the findings of the rules, the glossary and consistency by segment, and exits with 1', () => {
  const { status, stdout } = check(path('text.en'), path('text.de'), '--glossary', path('terms.tsv'), '--json');
  expect(status).toBe(1);
  expect(brief(JSON.parse(stdout))).toEqual(
    expect.arrayContaining(['1 error number', '4 error glossary', '5 warning segment']),
  );
  expect(JSON.parse(stdout)).toMatchObject({ segments: 5, errors: 2 });
});

it('prints a warning with its place and both sides, and exits with 0', () => {
  const { status, stdout } = check(path('text.en'), path('good.de'));
  expect(status).toBe(0);
  expect(stdout).toContain(
    'good.de:1: warning: only the source ends with a full stop [punctuation]\n    Wait 30 seconds.\n    Warten Sie 30 Sekunden\n',
  );
  expect(stdout).toContain('segments: 5, errors: 0, warnings: 1\n');
});

it('leaves out the kinds that it is told to ignore', async () => {
  const result = await checkDelivery(path('text.en'), path('text.de'), {
    ...pair,
    ignore: ['number', 'term', 'segment'],
  });
  expect(result.findings).toEqual([]);
});

it("checks a file's own tags, and leaves locked units alone", async () => {
  const result = await checkDelivery(path('job.xlf'), undefined, pair);
  expect(brief(result).filter((name: string) => !name.startsWith('5'))).toEqual(['2 error tag', '4 error empty']);
  expect(result.findings[0]).toMatchObject({ fileLine: 3, source: 'Press <g id="1">Stop</g>' });
});

it('refuses sides of unequal length, and a report over an input', async () => {
  await expect(checkDelivery(path('text.en'), path('short.de'), pair)).rejects.toThrow(/has 5 lines, but .* has 1/);
  const options = { ...pair, report: path('text.de') };
  await expect(checkDelivery(path('text.en'), path('text.de'), options)).rejects.toThrow('also an input');
});

describeInBrowser('the page', () => {
  it('marks what a finding is about, keeps markup as text, and can be searched', async () => {
    await checkDelivery(path('job.xlf'), undefined, { ...pair, report: path('job.html') });
    const { page, problems } = await openPage(path('job.html'));
    const errors = page.locator('section', { has: page.getByRole('heading', { name: 'Errors', exact: true }) });
    expect(await errors.innerText()).toContain('<script>alert(6)</script>');
    await errors.getByRole('searchbox').fill('stopp');
    expect(await errors.locator('li:visible mark').allInnerTexts()).toEqual(['<g id="1">', '</g>']);
    expect(problems).toEqual([]);
  });
});
