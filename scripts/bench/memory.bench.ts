// BENCH_PAIRS sets the size of the memory that is searched, and BENCH_PROJECT names a German-English project to copy.
// 0 and the empty name leave those parts out.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { buildProject, closeSystem, learnPairs, openSystem, scoreTexts, translateLines } from 'genrewise';
import { type Rows, RowsBuilder, rowAt, rowCount } from '../../src/core/rows.js';
import { Vocabulary } from '../../src/core/vocabulary.js';
import { NearMatcher } from '../../src/models/memory/near-matches.js';
import { markSentences } from '../../src/models/phrases/linked-text.js';
import { buildSuffixArray, textOf } from '../../src/models/phrases/suffix-array.js';
import { GENRES, readLines, setLines, unpackDevSets, unpackEngineData, writeLines } from './engine-data.js';
import { type Benchmark, type BenchRow, type Cost, measure, measureCall, root, totalCost } from './harness.js';
import { writeScaleCorpus } from './scale-corpus.js';

const { PEER_PYTHON: python, BENCH_PAIRS: pairs = '1000000', BENCH_PROJECT: built } = process.env;
const WORDS_PER_PAIR = 20;
/** The peer takes one query in this many. */
const PEER_EVERY = 25;

function encode(lines: string[], vocabulary: Vocabulary): Rows {
  const rows = new RowsBuilder();
  for (const line of lines) rows.addRow((line.match(/[\p{L}\p{N}]+|\S/gu) ?? []).map((word) => vocabulary.add(word)));
  return rows.finish();
}

const idLines = (rows: Rows): string[] =>
  Array.from({ length: rowCount(rows) }, (_, row) => rowAt(rows, row).join(' '));

async function* search(scratch: string): AsyncGenerator<BenchRow> {
  const stem = join(scratch, 'scale');
  writeScaleCorpus(stem, Number(pairs) * WORDS_PER_PAIR);
  const vocabulary = new Vocabulary();
  const stored = encode(readLines(`${stem}.de`).slice(0, Number(pairs)), vocabulary);
  const queries = encode(
    GENRES.flatMap((genre) => setLines(`test.${genre}.de`)),
    vocabulary,
  );
  const source = textOf(
    stored,
    Int32Array.from({ length: rowCount(stored) }, (_, row) => row),
  );
  const matcher = new NearMatcher(
    { source, sentenceMarks: markSentences(source) },
    buildSuffixArray(source, vocabulary.size),
  );
  const isSampled = (_: unknown, at: number): boolean => at % PEER_EVERY === 0;
  const files = python && [
    writeLines(`${stem}.stored`, idLines(stored)),
    writeLines(`${stem}.queries`, idLines(queries).filter(isSampled)),
  ];
  for (const least of [0.9, 0.75]) {
    const matches: number[] = [];
    const ours = await measureCall(() => {
      for (let row = 0; row < rowCount(queries); row++) {
        const { match, sentences } = matcher.find(rowAt(queries, row), least);
        matches.push(sentences.length > 0 ? match : 0);
      }
    });
    const work = `best match from ${least} up, ${matches.length} lines in ${rowCount(stored)}`;
    if (!files) {
      yield { work, ours };
      continue;
    }
    const stdout = join(scratch, 'peer.txt');
    const cost = measure(scratch, [python, join(root, 'scripts', 'bench', 'memory-peer.py'), ...files, `${least}`], {
      stdout,
    });
    const [seconds, ...found] = readLines(stdout).map(Number);
    const same = matches.filter(isSampled).filter((match, at) => Math.abs(match - found[at]) < 1e-6).length;
    const cpuSeconds = (seconds * matches.length) / found.length;
    const peer = { ...cost, name: 'RapidFuzz, scaled from a sample', cpuSeconds };
    yield { work, ours, peer, remark: `${same} of ${found.length} matches the same` };
  }
}

/** Drafts each line of a test set in a call of its own, with and without learning its reference afterwards. */
async function learnAsYouGo(project: string, scratch: string, genre: string): Promise<BenchRow> {
  const copy = join(scratch, genre);
  cpSync(project, copy, { recursive: true });
  const [sources, targets, marks] = ['de', 'en', 'docs'].map((suffix) => setLines(`test.${genre}.${suffix}`));
  const system = await openSystem(copy, { threads: 1 });
  const [drafting, learning]: Cost[][] = [[], []];
  const run = async (learns: boolean): Promise<string> => {
    const lines: string[] = [];
    for (const [at, source] of sources.entries()) {
      const draft = async () =>
        lines.push((await translateLines(system, [source], { marks: [{ id: marks[at] }] }))[0].text);
      const cost = await measureCall(draft);
      if (!learns) drafting.push(cost);
      else
        learning.push(
          await measureCall(() => learnPairs(system, [{ source, target: targets[at], document: marks[at] }])),
        );
    }
    const { systems } = await scoreTexts([{ name: genre, lines }], [targets], { lowercase: true });
    return `${systems[0].bleu?.toFixed(2)}`;
  };
  const remark = `BLEU ${await run(false)}, and ${await run(true)} with learning`;
  await closeSystem(system);
  const peer = { ...totalCost(drafting), name: 'drafting the same lines' };
  return {
    work: `learnPairs, ${sources.length} pairs of ${genre} one by one`,
    ours: totalCost(learning),
    peer,
    remark,
  };
}

const benchmark: Benchmark = async function* (scratch) {
  if (Number(pairs) > 0) yield* search(scratch);
  if (built === '') return;
  const project = built ?? join(scratch, 'de-en');
  if (!built)
    await buildProject(project, [unpackEngineData(scratch).train], {
      from: 'de',
      to: 'en',
      dev: unpackDevSets(scratch),
    });
  for (const genre of GENRES) yield await learnAsYouGo(project, scratch, genre);
};

export default benchmark;
