import { type CommonOptions, silentReporter } from '../../core/options.js';
import { runShards } from '../../core/threads/pool.js';
import { vocabularySize } from '../../core/vocabulary.js';
import { type Append, withOutputs } from '../../core/write.js';
import { lexicalWeights } from '../../models/phrases/lexical-weights.js';
import { batchByOccurrences } from '../../models/phrases/phrase-index.js';
import { PhraseFinder, type PhraseRange, phraseKey } from '../../models/phrases/suffix-array.js';
import type { Spelling } from '../tables/row-writer.js';
import { partsInOrder, type TablePart } from '../tables/table-rows.js';
import exportRowsTask, { type ExportContext, zipRows } from './export-rows.task.js';

const OCCURRENCES_PER_SHARD = 10_000;
/** With fewer words the tables are written sooner than threads start. */
const THREADED_WORDS = 100_000;

/** The keys of the phrases that occur in the sentences. */
function phrasesIn(finder: PhraseFinder, sentences: Int32Array[]): Set<number> {
  const keys = new Set<number>();
  for (const words of sentences) {
    for (let start = 0; start < words.length; start++) {
      for (const phrase of finder.phrasesAt(words, start)) keys.add(phraseKey(phrase));
    }
  }
  return keys;
}

/** Cuts the table into parts of bounded size, in row order. */
function* tableParts(
  finder: PhraseFinder,
  phrase: PhraseRange,
  spelling: Spelling,
  wanted?: Set<number>,
): Generator<TablePart> {
  for (const part of partsInOrder(finder, phrase, spelling)) {
    if (wanted && !wanted.has(phraseKey(part.phrase))) continue;
    const isWhole = !wanted && part.phrase.end - part.phrase.first <= OCCURRENCES_PER_SHARD;
    if (part.andLonger && !isWhole) yield* tableParts(finder, part.phrase, spelling, wanted);
    else yield part;
  }
}

async function appendingTo(path: string | undefined, work: (append: Append) => Promise<void>): Promise<void> {
  if (path === undefined) return work(async () => {});
  await withOutputs(async (open) => {
    const append = await open(path, { zip: false });
    let size = 0;
    await work((bytes) => {
      size += bytes.length;
      return append(bytes);
    });
    if (size === 0) await append(zipRows(new Uint8Array(0)));
  });
}

/** Streams a phrase table and a reordering table to disk, and returns how many rows each has. */
export async function writeTables(
  paths: { phrases?: string; reordering?: string },
  context: ExportContext,
  filter: Int32Array[] | undefined,
  { threads, reporter = silentReporter }: CommonOptions,
): Promise<number> {
  const { sides, table } = context;
  const { text, suffixArray } = table.index;
  const sizes = [vocabularySize(sides.source.vocabulary), vocabularySize(sides.target.vocabulary)] as const;
  const index = { ...table.index, lexical: lexicalWeights(text, ...sizes, 'exact') };
  const finder = new PhraseFinder(text.source.words, suffixArray);
  const parts = [...tableParts(finder, finder.root, context.spellings.source, filter && phrasesIn(finder, filter))];
  const shards = batchByOccurrences(parts, ({ phrase }) => phrase, OCCURRENCES_PER_SHARD);
  const stage = reporter.stage('Writing tables', shards.length);
  let count = 0;
  await appendingTo(paths.phrases, (appendPhrases) =>
    appendingTo(paths.reordering, async (appendReordering) => {
      for await (const rows of runShards(
        exportRowsTask,
        { ...context, table: { ...table, index } },
        shards,
        suffixArray.suffixes.length < THREADED_WORDS ? 1 : threads,
      )) {
        await appendPhrases(rows.phrases);
        await appendReordering(rows.reordering);
        count += rows.count;
        stage.advance();
      }
    }),
  );
  stage.done();
  return count;
}
