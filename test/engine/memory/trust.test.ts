import { beforeAll, expect, it } from 'vitest';
import { silentReporter } from '../../../src/core/options.js';
import { demoCopies, entry, open, tsv } from './support.js';

const STORED = ['Die Rechnung & Co kommt am Montag mit der Post.', 'Your bill & Co is posted on Monday.'];
const NEAR = STORED[0].replace('Montag', 'Dienstag');
const FAMILIAR = 'Öffnen Sie heute einen anderen Ordner.';
const STRANGE = 'Quastenflosser bevölkern zerklüftete Tiefseehöhlen';
const copy = demoCopies();
let project: string;
beforeAll(async () => {
  project = await copy({ 'job.tsv': tsv(STORED) });
});

it('confidence falls from a stored line to a familiar one to a strange one', async () => {
  const [stored, familiar, strange] = await (await open(project)).lines([STORED[0], FAMILIAR, STRANGE]);
  expect(stored.confidence).toBe(1);
  expect(familiar.confidence).toBeLessThan(1);
  expect(strange.confidence).toBeLessThan(familiar.confidence - 0.1);
  expect(strange).toMatchObject({ origin: 'machine', match: 0 });
});

it('a segment below the least confidence is left untranslated', async () => {
  const { lines, po, file } = await open(project);
  expect(await lines([STORED[0], FAMILIAR], { minConfidence: 0.99 })).toMatchObject([
    { text: STORED[1] },
    { text: FAMILIAR, origin: 'source', problems: [expect.stringContaining('confidence')] },
  ]);
  expect(await file('a.po', entry(FAMILIAR), { minConfidence: 0.99 })).toContain(`msgid "${FAMILIAR}"\nmsgstr ""`);
  expect(await po(entry(FAMILIAR))).toEqual([expect.stringContaining('Open')]);
});

it('a PO file shows its matches, and the summary counts their words', async () => {
  const notes = [];
  const reporter = { ...silentReporter, note: (text) => notes.push(text) };
  const entries = [entry(STORED[0]), entry(NEAR), entry(STRANGE), entry(STRANGE, '', 'again')];
  const written = await (await open(project)).file('a.po', entries.join(''), { reporter });
  expect(written).toContain('# genrewise: 100% match\n');
  expect(written).toContain(
    `# genrewise: 90% match: "${STORED[0]}" = "${STORED[1]}"\n#, fuzzy\n#| msgid "${STORED[0]}"\nmsgid`,
  );
  expect(notes.join()).toContain('repetitions 4, 100% 9, 95-99% 0, 85-94% 9, 75-84% 0, 60-74% 0, new 4');
});

const escaped = (text: string) => text.replace('&', '&amp;');
const PAIR = `<source>${escaped(STORED[0])}</source><target>${escaped(STORED[1])}</target>`;

it('XLIFF 1.2 has a near match as an alternative translation', async () => {
  const unit = `<trans-unit id="1"><source>${escaped(NEAR)}</source></trans-unit>`;
  const text = `<xliff version="1.2"><file original="a" source-language="de"><body>${unit}</body></file></xliff>`;
  expect(await (await open(project)).file('a.xlf', text)).toContain(
    `Tuesday.</target><alt-trans match-quality="90%" origin="genrewise">${PAIR}</alt-trans>`,
  );
});

it('XLIFF 2 has it as a candidate that refers to its segment', async () => {
  const unit = `<unit id="1"><segment><source>${escaped(NEAR)}</source></segment></unit>`;
  const written = await (await open(project)).file(
    'a.xlf',
    `<xliff version="2.0" srcLang="de"><file id="f">${unit}</file></xliff>`,
  );
  const [, id] = /<segment id="(\w+)"/.exec(written);
  expect(written).toContain(`<mtc:match ref="#${id}" similarity="90" type="tm" origin="genrewise">${PAIR}</mtc:match>`);
});
