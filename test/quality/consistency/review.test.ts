import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { checkConsistency, checkDelivery, measureConsistency } from '../../../src/index.js';
import { describeInBrowser, openPage } from '../../support/browser.js';
import { folderWith } from '../../support/index.js';
import { source, translation } from './manual.js';

const languages = { from: 'en', to: 'de' };
const catalogue = (pairs) => pairs.map(([id, text]) => `msgid "${id}"\nmsgstr "${text}"\n\n`).join('');
const manual = source.map((line, at) => [line, translation[at]]);
const brief = ({ kind, source, renderings }) => [kind, source, ...renderings.map(({ text }) => text)];

it('compares the files of one job, and numbers their lines through', async () => {
  const path = folderWith({ 'a.po': catalogue(manual.slice(0, 2)), 'b.po': catalogue(manual.slice(2)) });
  const { systems, text } = await checkConsistency(path('a.po'), [path('b.po')], languages);
  expect(systems[0].findings).toMatchObject([
    { source: 'printer', renderings: [{ lines: [1, 2, 4] }, { lines: [3] }] },
  ]);
  expect(text.files).toEqual([
    { name: 'a.po', firstLine: 1 },
    { name: 'b.po', firstLine: 3 },
  ]);
});

it('holds a delivery to the segments and steady terms of a memory', async () => {
  const memory = Object.entries({ Open: 'öffnen', Close: 'schließen', Move: 'verschieben', Hide: 'verbergen' }).map(
    ([verb, german]) => ({ source: `${verb} the folder`, target: `Ordner ${german}` }),
  );
  const text = {
    source: ['Close the folder', 'Open the folder', 'Empty folder', 'Empty folders'],
    systems: [{ name: 'vendor', lines: ['Ordner zumachen', 'Ordner öffnen', 'Leere Mappe', 'Leere Mappen'] }],
  };
  const { findings } = (await measureConsistency(text, { ...languages, memory })).systems[0];
  expect(
    findings.filter(({ kind }) => kind === 'memory').map((each) => [...brief(each).slice(1, 3), each.expected]),
  ).toEqual([
    ['Close the folder', 'Ordner zumachen', ['Ordner schließen']],
    ['folder', 'Mappe', ['Ordner']],
  ]);
});

it.each([
  ['[]', /needs from, to and decisions/],
  ['{"decisions": [{"kind": "term"}]}', /decision 1 needs/],
  ['{"from": "en", "to": "fr", "decisions": []}', /for en to fr, not en to de/],
  ['en,de', /not the JSON/],
])('refuses the decisions %s', async (decisions, message) => {
  const path = folderWith({ 'a.po': catalogue(manual), decisions });
  await expect(checkDelivery(path('a.po'), undefined, { ...languages, decisions: path('decisions') })).rejects.toThrow(
    message,
  );
});

describeInBrowser('a review', () => {
  const more = [
    ['Try _again', 'Noch einmal'],
    ['Try again', 'Wiederholen'],
    ['Wait 5 minutes.', 'Warten Sie 6 Minuten.'],
    ['Next <b>page</b>', 'Nächste <b>Seite</b>'],
    ['Previous <b>page</b>', 'Nächste <b>Seite</b>'],
  ];
  const path = folderWith({ 'a.po': catalogue([...manual, ...more]) });

  async function decide(report, choices, saved) {
    const { page, problems } = await openPage(path(report));
    for (const [heading, label, typed] of choices) {
      const item = page.locator('li', { has: page.locator('h3', { hasText: heading }) }).first();
      await item.getByLabel('Decision').selectOption({ label });
      if (typed) await item.getByLabel('The translation to use').fill(typed);
    }
    expect(await page.locator('[data-review] + output').textContent()).toMatch(`${choices.length} of`);
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('text=Save decisions')]);
    await download.saveAs(path(saved));
    expect(problems).toEqual([]);
  }

  it('ends: picks are enforced, dismissals are silent, and the next page keeps both', async () => {
    await checkConsistency(path('a.po'), [], { ...languages, report: path('first.html') });
    const choices = [
      ['printer', 'Use Drucker'],
      ['Try _again', 'Use another…', 'Wiederholen'],
      ['Previous', 'Dismiss'],
    ];
    await decide('first.html', choices, 'first.json');
    const options = { ...languages, decisions: path('first.json') };
    const { systems } = await checkConsistency(path('a.po'), [], options);
    expect(systems[0].findings.map((finding) => brief(finding).slice(0, 2))).toEqual([
      ['glossary', 'printer'],
      ['glossary', 'Try again'],
    ]);

    const check = async (more) => {
      const { findings } = await checkDelivery(path('a.po'), undefined, { ...options, ...more });
      return findings.flatMap(({ kind, line }) =>
        /glossary|number|shared|term|segment/.test(kind) ? `${kind} ${line}` : [],
      );
    };
    expect(await check({ report: path('second.html') })).toEqual(['glossary 3', 'glossary 12', 'number 14']);
    await decide(
      'second.html',
      [
        ['number', 'Dismiss'],
        ['“Drucker”', 'Dismiss'],
      ],
      'second.json',
    );
    expect(JSON.parse(readFileSync(path('second.json'), 'utf8')).decisions).toHaveLength(5);
    expect(await check({ decisions: path('second.json') })).toEqual(['glossary 12']);
  });
});
