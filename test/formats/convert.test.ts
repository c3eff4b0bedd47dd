import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { convertCorpus } from '../../src/formats/convert.js';
import { writeCorpus } from '../../src/formats/write-corpus.js';
import { folderWith, genrewise } from '../support/index.js';
import { DE_EN, listeningReporter, pairsIn, textsIn, tmxWith } from './support.js';

const AWKWARD = [
  '"',
  '""',
  ',',
  ';',
  '|||',
  '&amp;',
  '<b>',
  '\\',
  '{',
  '=1',
  'null',
  'de',
  'en',
  'source',
  'target',
  'text',
  'é',
  '猫',
  '😀',
  '\u2028',
  '\u00a0',
  ' ',
  '7',
];
const text = fc
  .array(fc.constantFrom(...AWKWARD), { minLength: 1, maxLength: 4 })
  .map((parts) => parts.join('').replace(/^ +| +$/g, '') || 'a');
const plainPair = fc.record({ source: text, target: text });
const richPair = fc.record(
  {
    source: text,
    target: text,
    document: text,
    genre: text,
    references: fc.array(text, { minLength: 1, maxLength: 2 }),
  },
  { requiredKeys: ['source', 'target', 'document'] },
);
const corpus = fc.oneof(fc.array(plainPair, { maxLength: 5 }), fc.array(richPair, { maxLength: 5 }));

test.each(['a.jsonl', 'a.tsv', 'a.en-de.tsv', 'a.tmx.gz', 'a', 'a.gz'])('%s reads back as written', async (name) => {
  const property = fc.asyncProperty(corpus, async (pairs) => {
    const path = folderWith();
    await writeCorpus(path(name), [pairs.map((pair) => ({ ...pair, file: '', line: 1 }))], DE_EN);
    const read = await pairsIn(path(name === 'a.gz' ? 'a' : name));
    expect(read.map(({ file, line, ...pair }) => pair)).toEqual(pairs);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) });
});

test.each(['a.jsonl', 'a.tmx', 'a'])('%s reads back in the other direction', async (name) => {
  const path = folderWith({ 'in.tsv': 'Haus\thouse\n' });
  await convertCorpus(path('in.tsv'), path(name), DE_EN);
  expect(await textsIn(path(name), { from: 'en', to: 'de' })).toEqual([['house', 'Haus']]);
});

test('a segment of several lines becomes one', async () => {
  const path = folderWith({ 'a.tmx': tmxWith({ de: 'a\nb\tc', en: 'd' }) });
  await convertCorpus(path('a.tmx'), path('a.tsv'), DE_EN);
  expect(readFileSync(path('a.tsv'), 'utf8')).toBe('a b c\td\n');
});

test('a character that XML forbids is cleaned and reported', async () => {
  const path = folderWith({ 'a.de': 'x\na\u0002b\n', 'a.en': 'y\nc\n' });
  const { heard, reporter } = listeningReporter();
  await convertCorpus(path('a'), path('a.tmx'), { ...DE_EN, reporter });
  expect((await textsIn(path('a.tmx')))[1]).toEqual(['a b', 'c']);
  expect(heard.join()).toMatch(/a\.de:2: control characters/);
});

test.each(['out', 'out.tmx'])('a fault late in the input leaves %s as it was', async (name) => {
  const path = folderWith({ 'out.de': 'old', 'out.tmx': 'old' });
  function* batches() {
    for (let line = 1; line < 8; line++) yield [{ source: 'a'.repeat(2 ** 20), target: 'b', file: '', line }];
    throw new Error('late fault');
  }
  await expect(writeCorpus(path(name), batches(), DE_EN)).rejects.toThrow('late fault');
  expect(readdirSync(path()).map((file) => readFileSync(path(file), 'utf8'))).toEqual(['old', 'old']);
});

test('an input is never overwritten, and an unknown ending is not taken for a stem', async () => {
  const path = folderWith({ 'a.de': 'x\n', 'a.en': 'y\n' });
  await expect(convertCorpus(path('a'), path('a'), DE_EN)).rejects.toThrow(/also an input/);
  await expect(convertCorpus(path('a'), path('a.csv'), DE_EN)).rejects.toThrow(/cannot write \.csv/);
});

test('the command reads standard input and prints a line per pair', () => {
  const { stdout, status } = genrewise(['convert', '--from', 'de', '--to', 'en'], tmxWith({ en: 'b', de: 'a' }));
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { document: null, source: 'a', target: 'b' }]);
});

test('the command prints nothing for sides of unequal length', () => {
  const path = folderWith({ 'a.de': '1\n2\n3\n', 'a.en': '1\n2\n' });
  expect(genrewise(['convert', path('a'), '--from', 'de', '--to', 'en'])).toMatchObject({ status: 1, stdout: '' });
});
