import { expect, it } from 'vitest';
import { chooseTranslation } from '../../src/engine/choose.js';
import { joinDrafts } from '../../src/engine/coded-drafts.js';
import type { DraftShard } from '../../src/engine/draft.task.js';
import type { System } from '../../src/engine/system.js';
import { breaksBuild, verify } from '../../src/engine/verify.js';
import type { GlossaryEntry } from '../../src/formats/glossary.js';
import { TermMatcher } from '../../src/quality/terms/matcher.js';
import { parseSegment } from '../../src/text/segments/parse.js';
import { piecesOf } from '../../src/text/segments/pieces.js';
import { syntaxOfFlags } from '../../src/text/segments/syntax.js';
import { buildDemoProject } from '../support/demo-project.js';
import { folderWith, genrewise } from '../support/index.js';

const sides = { source: { language: 'de' }, target: { language: 'en' } } as System['sides'];
const segmentOf = (text: string) => parseSegment([text], syntaxOfFlags(['c-format']));

/** Translates with a backend that offers these wordings for each piece, best first. */
async function translate(text: string, wordings: Record<string, string[]>, terms: GlossaryEntry[] = []) {
  const segment = segmentOf(text);
  const pieces = piecesOf(segment);
  const sources = pieces.map((piece) => ({ text: piece.text, terms: [] }));
  const recalled = { segment, pieces, sources, exact: [], mayBeChance: false };
  const draftOf = (source: { text: string }) => ({
    text: wordings[source.text][0],
    score: 0,
    candidates: wordings[source.text].map((each) => ({ text: each, score: 0, features: [] })),
  });
  let redrafts = 0;
  const run = async ({ documents }: DraftShard) => {
    redrafts++;
    return documents.map((own) => own.map(draftOf));
  };
  const [verified] = await verify(
    [recalled],
    [joinDrafts(pieces, sources.map(draftOf))],
    { run },
    sides,
    new TermMatcher(terms, { from: 'de', to: 'en' }),
  );
  return { ...chooseTranslation(recalled, verified, 'en'), redrafts };
}

const single = (text: string, wordings: string[], terms?: GlossaryEntry[]) =>
  translate(text, { [text]: wordings }, terms);

it('asks for nothing more when the first draft is sound, whatever its warnings', async () => {
  const result = await single('Nicht öffnen.', ['do not open open', 'Do not open.']);
  expect(result).toMatchObject({ text: 'do not open open', origin: 'machine', problems: [], redrafts: 0 });
});

it('takes the first candidate that has no error', async () => {
  const result = await single('Nie 4 nehmen.', ['Take 4.', 'Never take 6.', 'Never take 4.', 'Do not take 4.']);
  expect(result).toMatchObject({ text: 'Never take 4.', origin: 'machine', problems: [], redrafts: 1 });
});

it('passes over a wording that would show one value in the place of another', async () => {
  const wordings = { '{1} in {2}': ['In {2}: {1}', '{1} inside {2}'] };
  expect((await translate('{} in {}', wordings)).text).toBe('{} inside {}');
  expect((await translate('%s in %s', wordings)).text).toBe('In %2$s: %1$s');
});

it('chooses for each line of a message by itself', async () => {
  const wordings = { 'Nie öffnen.': ['Open.', 'Never open.'], 'Nimm 4.': ['Take 9.', 'Take 8.', 'Take 4.'] };
  expect((await translate('Nie öffnen.\nNimm 4.', wordings)).text).toBe('Never open.\nTake 4.');
});

it('repairs one number or one address', async () => {
  expect((await single('Es sind 1.250,5 Teile.', ['There are 12 parts.'])).text).toBe('There are 1,250.5 parts.');
  expect((await single('Siehe www.haus.de', ['See www.house.de'])).text).toBe('See www.haus.de');
});

it('leaves the source, with the reason, when nothing is safe', async () => {
  const result = await single('Nie öffnen.', ['Open.', 'Do open.']);
  expect(result).toMatchObject({ text: 'Nie öffnen.', content: undefined, origin: 'source', confidence: 0 });
  expect(result.problems).toEqual([expect.stringContaining('negated by “Nie”')]);
  expect((await single('Nimm 4 oder 5.', ['Take 6 or 7.'])).origin).toBe('source');
});

it('prefers a candidate with the term, and flags a draft where none has it', async () => {
  const terms = [{ source: 'Ordner', target: 'folder' }];
  expect((await single('Der Ordner', ['The binder', 'The folder'], terms)).text).toBe('The folder');
  const flagged = await single('Der Ordner', ['The binder'], terms);
  expect(flagged).toMatchObject({
    text: 'The binder',
    origin: 'machine',
    problems: [expect.stringContaining('folder')],
  });
});

it('overrules a stored translation only if it would break the build', () => {
  const breaks = (stored: string) => breaksBuild([stored], [segmentOf('<b>%d</b> Teile, nie 16 km')], 0, sides);
  expect(['<b>%d</b> parts, 10 miles', '%d parts'].map(breaks)).toEqual([false, false]);
  expect(['<b>%s</b> parts', '<b>%d parts', '<b>%d</b> parts\n'].map(breaks)).toEqual([true, true, true]);
});

it('flags and counts the units of a file that stay untranslated', () => {
  const path = folderWith({
    'app.po': 'msgid "das Haus"\nmsgstr ""\n\n#, max-length:3\nmsgid "das Dach ein Haus"\nmsgstr ""\n',
  });
  buildDemoProject(path('project'), '--rounds', '0', '--threads', '1');
  const { stdout, stderr, status } = genrewise(['translate', path('project'), path('app.po'), '--threads', '1']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/msgid "das Haus"\nmsgstr "\w/);
  expect(stdout).toMatch(/# genrewise: .*the limit is 3\n#, max-length:3\nmsgid "das Dach ein Haus"\nmsgstr ""/);
  expect(stderr).toContain('segments left untranslated: 1\n  segment 2: ');
  expect(stderr).toContain('found in the project, 1 left untranslated;');
  const lines = genrewise(['translate', path('project'), path('app.po'), '--json'])
    .stdout.trim()
    .split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { fileLine: 1, source: 'das Haus', problems: [] },
    { fileLine: 5, origin: 'source', confidence: 0, problems: [expect.stringContaining('limit')] },
  ]);
});
