import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { buildShortlist } from 'genrewise';
import { type Benchmark, type BenchRow, measure, measureCall, measureCommand, sharedData } from './harness.js';

const fastAlign = process.env.FAST_ALIGN_BIN;
/** A tokeniser or model folder. With it, one more row times building over its pieces from raw text. */
const tokenizer = process.env.NEURAL_MODEL;
const SIZES = [300, 1000, 3000];

type Sentences = string[][];
/** A Marian list: what is always allowed, and each source word's translations, likeliest first. */
type Table = { frequent: string[]; rows: Map<string, string[]> };

function linesOf(path: string): string[] {
  const bytes = readFileSync(path);
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().replace(/\n$/, '').split('\n');
}

/** Both sides get the same tokens, which neither is timed for finding. */
const wordsOf = (line: string): string[] => line.match(/[\p{L}\p{M}\p{N}]+|\S/gu) ?? [];

function tableOf(entries: [source: string, target: string, score: number][]): Table['rows'] {
  const rows = new Map<string, string[]>();
  for (const [source, target] of entries.sort((one, other) => other[2] - one[2])) {
    if (!rows.get(source)?.push(target)) rows.set(source, [target]);
  }
  return rows;
}

/** The words of each sentence's list beyond the frequent ones. Source words may always be copied. */
const lexicalSets = (rows: Table['rows'], best: number, source: Sentences): Set<string>[] =>
  source.map((words) => new Set(words.flatMap((word) => [word, ...(rows.get(word)?.slice(0, best) ?? [])])));

function coverageOf(frequent: string[], sets: Set<string>[], reference: Sentences): { size: number; coverage: number } {
  const always = new Set(frequent);
  const added = sets.reduce((sum, set) => sum + [...set].filter((word) => !always.has(word)).length, 0);
  const covered = reference.flatMap((words, at) => words.map((word) => always.has(word) || sets[at].has(word)));
  return { size: always.size + added / sets.length, coverage: (100 * covered.filter(Boolean).length) / covered.length };
}

/** The best coverage that any split between frequent words and entries per word reaches within `size`. */
function peerCoverage({ frequent, rows }: Table, size: number, [source, reference]: Sentences[]): number {
  const coverages = [1, 2, 5, 10, 20, 50, 100].map((best) => {
    const sets = lexicalSets(rows, best, source);
    let count = 0;
    // Each step adds as many frequent words as are sure to fit.
    for (let step = 0; step < 8; step++) count += Math.ceil(size - coverageOf(frequent.slice(0, count), sets, []).size);
    return count < 0 ? 0 : coverageOf(frequent.slice(0, count), sets, reference).coverage;
  });
  return Math.max(...coverages);
}

function byFrequency(sentences: Sentences): string[] {
  const counts = new Map<string, number>();
  for (const words of sentences) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort((one, other) => other[1] - one[1]).map(([word]) => word);
}

function readTable(path: string, sourceField: number): Table['rows'] {
  const fields = linesOf(path).map((line) => line.split(/[ \t]/));
  return tableOf(fields.map((row) => [row[sourceField], row[1 - sourceField], Number(row[2])]));
}

function trainingPairs(from: string, genre?: string): string[][] {
  const [source, target, marks] = [from, 'en', 'docs'].map((side) =>
    linesOf(sharedData(`${from}-en`, `train.${side}.gz`)),
  );
  return source.map((line, at) => [line, target[at]]).filter((_, at) => !genre || marks[at].startsWith(`${genre}\t`));
}

function compare(scratch: string, from: string, genre: string | undefined, test: string): BenchRow {
  const pairs = trainingPairs(from, genre)
    .map((pair) => pair.map(wordsOf))
    .filter((pair) => pair.every(({ length }) => length > 0));
  const [corpus, out] = [join(scratch, 'corpus.txt'), join(scratch, 'lex.s2t')];
  writeFileSync(corpus, pairs.map((pair) => `${pair.map((words) => words.join(' ')).join(' ||| ')}\n`).join(''));
  const args = ['shortlist', corpus, '--tokenized', '--out', out, '--threads', '1'];
  const row = {
    work: `shortlist, ${from}-en ${genre ?? 'all'}, ${pairs.length} pairs`,
    ours: measureCommand(scratch, args),
  };
  if (!fastAlign) return row;

  // One direction is all that a list needs, though Marian's recipe runs both.
  const table = join(scratch, 'fast_align.txt');
  const peer = measure(scratch, [
    'env',
    'OMP_NUM_THREADS=1',
    join(fastAlign, 'fast_align'),
    '-i',
    corpus,
    '-d',
    '-o',
    '-v',
    '-p',
    table,
  ]);
  const peerTable = { frequent: byFrequency(pairs.map(([, target]) => target)), rows: readTable(table, 0) };
  const sides = [from, 'en'].map((side) => {
    const path = sharedData(`${from}-en`, `${test}.${side}${side === 'ar' ? '.gz' : ''}`);
    return linesOf(path).slice(0, 500).map(wordsOf);
  });
  const remarks = SIZES.map((wanted) => {
    measureCommand(scratch, [...args, '--size', String(wanted)]);
    const rows = readTable(out, 1);
    const { size, coverage } = coverageOf(rows.get('</s>') ?? [], lexicalSets(rows, 100, sides[0]), sides[1]);
    return `${coverage.toFixed(2)}% against ${peerCoverage(peerTable, size, sides).toFixed(2)}% at ${size.toFixed(0)} words`;
  });
  return { ...row, peer: { ...peer, name: 'fast_align' }, remark: `coverage of ${test}: ${remarks.join(', ')}` };
}

const benchmark: Benchmark = async function* (scratch) {
  yield compare(scratch, 'de', 'talks', 'test.talks');
  yield compare(scratch, 'de', 'news', 'test.news');
  yield compare(scratch, 'ar', 'talks', 'test');
  const [corpus, out] = [sharedData('de-en', 'train'), join(scratch, 'lex.s2t')];
  yield {
    work: 'buildShortlist(), de-en, all raw text',
    ours: await measureCall(() => buildShortlist(corpus, { from: 'de', to: 'en', out })),
  };
  if (tokenizer === undefined) return;
  const args = ['shortlist', corpus, '--from', 'en', '--to', 'de', '--tokenizer', tokenizer, '--out', out];
  yield { work: 'shortlist --tokenizer, en-de, all raw text', ours: measureCommand(scratch, args) };
};

export default benchmark;
