import { existsSync, readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildShortlist, type ShortlistOptions } from '../../../src/backends/neural/shortlist/build.js';
import { learnRows } from '../../../src/backends/neural/shortlist/ibm-model.js';
import { rowsFrom } from '../../../src/core/rows.js';
import { loadPieceTokenizers } from '../../../src/models/neural/tokenizers/load.js';
import { importCorpora } from '../../../src/project/corpora/import.js';
import { trainProject } from '../../../src/project/training/train.js';
import { deEn, sampleStem } from '../../project/sample.js';
import { folderWith, root } from '../../support/index.js';
import { unigramTokenizer, warningsIn } from './support.js';

const demo = (name: string) => `${root}data/demo/${name}`;
const rowsIn = (text: string, separator: string) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => line.split(separator));

async function build(corpus: string, options: Partial<ShortlistOptions> = {}) {
  const out = folderWith()('list');
  const summary = await buildShortlist(corpus, { ...deEn, out, ...options });
  return { summary, text: readFileSync(out, 'utf8') };
}

/** What Marian allows, by the rules of its reader: each source token's best entries, the end marker being a token. */
function marianAllows(text: string, best: number) {
  const rows = rowsIn(text, ' ').sort((one, other) => Number(other[2]) - Number(one[2]));
  const entriesOf = (token: string) => rows.filter(([, source, p]) => source === token && Number(p) > 0).slice(0, best);
  return (source: string[]) => new Set([...source, '</s>'].flatMap(entriesOf).map(([target]) => target));
}

function mapAllows(text: string) {
  const rows = new Map(rowsIn(text, '\t').map(([key, targets]) => [key, targets.split(' ')]));
  return (source: string[]) => new Set([...source, ''].flatMap((token) => rows.get(token) ?? []));
}

test('writes target, source and a probability that sums to 1, with the translation first', async () => {
  const rows = rowsIn((await build(folderWith(sampleStem('train', 200))('train'))).text, ' ');
  const of = (word: string) => rows.filter(([, source]) => source === word);
  expect(['hund', 'taste', 'spalte'].map((word) => of(word)[0][0])).toEqual(['dog', 'key', 'column']);
  for (const [, source] of rows) expect(of(source).reduce((sum, row) => sum + Number(row[2]), 0)).toBeCloseTo(1, 6);
});

test('both formats allow the same words, and the reported size and coverage are theirs', async () => {
  const options = { tokenized: true, size: 60, dev: [demo('dev')] };
  const [marian, map] = [
    await build(demo('train'), options),
    await build(demo('train'), { ...options, format: 'ctranslate2' }),
  ];
  const [sources, references] = ['de', 'en'].map((side) => rowsIn(readFileSync(demo(`dev.${side}`), 'utf8'), ' '));
  const lists = sources.map(mapAllows(map.text));
  expect(sources.map(marianAllows(marian.text, marian.summary.marianArguments?.[1] ?? 0))).toEqual(lists);

  const allowed = lists.map((list, at) => new Set([...list, ...sources[at]]));
  const covered = references.flatMap((words, at) => words.map((word) => allowed[at].has(word)));
  const [{ size, coverage }] = marian.summary.dev;
  expect(coverage).toBeCloseTo(covered.filter(Boolean).length / covered.length, 10);
  expect(size).toBeCloseTo(allowed.reduce((sum, list) => sum + list.size - 1, 0) / allowed.length, 10);
  expect(coverage).toBeGreaterThan(0.9);
  expect(marian.summary.size).toBeGreaterThan(55);
  expect(marian.summary.size).toBeLessThanOrEqual(60);
});

test('training equals two plain rounds of expectation maximisation', () => {
  const source = [[0, 1], [0, 2, 2], [1], [2, 0]];
  const target = [
    [0, 1, 3],
    [2, 0],
    [1, 1],
    [2, 0],
  ];
  const step = (at: number, length: number) => ((at + 0.5) * 256) / length;
  const prior = (offset: number) => Math.exp(-Math.abs(offset) / 64) / ((3 + Math.exp(-4)) / 8);
  const countOf = (text: number[][], piece: number) => text.flat().filter((other) => other === piece).length;
  let table: number[][] | undefined;
  for (let round = 0; round < 2; round++) {
    const next = [0, 1, 2].map(() => [0, 0, 0, 0]);
    for (const [pair, from] of source.entries()) {
      for (const [j, e] of target[pair].entries()) {
        const weights = from.map(
          (f, i) =>
            (table?.[f][e] ?? 1) * prior(Math.floor(step(j, target[pair].length)) - Math.floor(step(i, from.length))),
        );
        const total = table ? weights.reduce((a, b) => a + b, (2 * countOf(target, e)) / 9) : from.length + 2;
        for (const [i, f] of from.entries()) next[f][e] += weights[i] / total / (countOf(source, f) + 6);
      }
    }
    table = next;
  }
  const text = { source: rowsFrom(source), target: rowsFrom(target), sourcePieces: 3, targetPieces: 4, isClosed: true };
  const learnt: number[][] = [];
  learnRows(text, warningsIn().reporter, (targets, probabilities, size) => {
    const row = [0, 0, 0, 0];
    for (let at = 0; at < size; at++) row[targets[at]] = probabilities[at];
    learnt.push(row);
  });
  expect(learnt).toEqual(table?.map((row) => row.map((probability) => expect.closeTo(probability, 6))));
});

test('copes with empty sides, reserved words and both spellings of an accent', async () => {
  const pairs = ' ||| house\nNULL __proto__ ||| NULL constructor\nf\u00FCr ||| for\nfu\u0308r ||| for\n';
  const { summary, text } = await build(folderWith({ pairs })('pairs'));
  expect(summary).toMatchObject({ pairs: 3, skipped: 1 });
  expect(text).toMatch(/^constructor __proto__ /m);
  expect(text).not.toMatch(/NULL|NaN|\u0308/);
});

test('refuses bad requests and writes nothing', async () => {
  const at = folderWith({ ...sampleStem('train', 20), empty: ' ||| \n', 'bad.json': '{}', 'bad.spm': 'text' });
  const attempt = (options: object, corpus = 'train') =>
    buildShortlist(at(corpus), { ...deEn, out: at('list'), ...options });
  await expect(attempt({ out: at('train.en') })).rejects.toThrow('is also an input');
  await expect(attempt({ format: 'moses' })).rejects.toThrow('one of marian, ctranslate2');
  await expect(attempt({ like: at('train.de') })).rejects.toThrow('is no project');
  await expect(attempt({ dev: [at('absent')] })).rejects.toThrow('absent');
  await expect(attempt({}, 'empty')).rejects.toThrow('no pair with text on both sides');
  for (const name of ['bad.json', 'bad.spm'])
    await expect(attempt({ tokenizer: at(name) })).rejects.toThrow('not a tokeniser');
  await expect(attempt({ tokenizer: at('absent.json') })).rejects.toThrow('no such file; give a tokenizer.json');
  await expect(attempt({ tokenizer: at() })).rejects.toThrow('the folder holds no tokeniser');
  expect(existsSync(at('list'))).toBe(false);
});

test("learns from a project's documents most like a text", async () => {
  const at = folderWith({ ...sampleStem('train', 400), 'like.txt': 'hund katze pferd\nziege schaf\n' });
  await importCorpora(at('project'), [at('train')], deEn);
  await trainProject(at('project'), deEn);
  const [whole, like] = [await build(at('project')), await build(at('project'), { like: at('like.txt') })];
  expect([whole.text, like.text].map((text) => [/^dog hund/m.test(text), /^key taste/m.test(text)])).toEqual([
    [true, true],
    [true, false],
  ]);

  // Room beyond the domain's pieces goes to those of the project's other text, not to unseen ones.
  const pieces = ['unseen', 'other', ...new Set(readFileSync(at('train.en'), 'utf8').trim().split(/\s/))];
  const tokenizer = folderWith({ 't.json': JSON.stringify(unigramTokenizer(pieces.map((word) => [`▁${word}`, -1]))) })(
    't.json',
  );
  const { text } = await build(at('project'), { like: at('like.txt'), tokenizer, size: 20 });
  expect([/^▁key <\/s>/m.test(text), /^▁unseen <\/s>/m.test(text)]).toEqual([true, false]);
  await expect(build(at('project'), { from: 'en', to: 'de' })).rejects.toThrow('the project translates de to en');
});

describe('pieces', () => {
  const pieces = [...'▁ abdeghnostu', '▁hund', '▁do', '▁katze', '▁cat', '▁Zoo'].filter((piece) => piece !== ' ');
  const scored = pieces.map((piece): [string, number] => [piece, -3]);
  const pairs = 'hund ||| dog\nkatze ||| cat\nhund katze ||| dog cat\n';

  test('every source piece has a row and may be copied, whether or not the text held it', async () => {
    const at = folderWith({ pairs, 'model/tokenizer.json': JSON.stringify(unigramTokenizer(scored)) });
    const { text } = await build(at('pairs'), { tokenizer: at('model'), size: 5 });
    expect([...marianAllows(text, 100)(['▁hund'])]).toEqual(expect.arrayContaining(['▁do', 'g', '▁hund', '</s>']));
    for (const piece of pieces) expect(marianAllows(text, 100)([piece])).toContain(piece);
  });

  /** A protocol buffer field of under 128 bytes. */
  const field = (number: number, bytes: Iterable<number>) => [number * 8 + 2, [...bytes].length, ...bytes];
  const sentencePiece = (entries: string[], trainer: number[] = []) =>
    Uint8Array.from([
      ...field(1, [...field(1, Buffer.from('<unk>')), 24, 2]),
      ...entries.flatMap((piece) => field(1, [...field(1, Buffer.from(piece)), 21, 0, 0, 0x40, 0xc0])),
      ...field(2, trainer),
      ...field(3, field(1, Buffer.from('nmt_nfkc'))),
    ]);

  test('reads a SentencePiece model for each side', async () => {
    const files = {
      'source.spm': sentencePiece(['▁hund', '▁katze', '▁maus']),
      'target.spm': sentencePiece(['▁do', 'g', '▁cat']),
    };
    const at = folderWith({ pairs, ...files, 'bpe.spm': sentencePiece(['a'], [24, 2]) });
    const { text } = await build(at('pairs'), { tokenizer: at() });
    expect(rowsIn(text, ' ').find(([, source]) => source === '▁katze')?.[0]).toBe('▁cat');
    expect(text).toContain('</s> ▁maus 1\n');
    await expect(build(at('pairs'), { tokenizer: at('bpe.spm') })).rejects.toThrow('spm_encode and pass --tokenized');
  });

  test('splits text as @huggingface/tokenizers does', async () => {
    const piece = fc.string({ unit: fc.constantFrom(...'▁abä😀'), minLength: 1, maxLength: 3 });
    const text = fc.string({ unit: fc.constantFrom(...' abä😀xﬁ', 'a\u0308'), minLength: 1, maxLength: 20 });
    await fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(piece, { minLength: 5, maxLength: 30 }),
        fc.array(text),
        async (vocabulary, lines) => {
          // Whole powers of two keep sums exact; a tie is then a true one, which both sides break alike.
          const definition = unigramTokenizer(vocabulary.map((entry, at) => [entry, -1 - 2 ** -at]));
          const { source } = await loadPieceTokenizers(folderWith({ 't.json': JSON.stringify(definition) })('t.json'));
          const library = new Tokenizer(definition, {});
          const known = (ids: number[]) => ids.filter((id) => id !== 2);
          for (const line of lines) expect(known(source.idsOf(line))).toEqual(known(library.encode(line).ids));
        },
      ),
      { seed: 1, numRuns: 50 },
    );
  });
});
