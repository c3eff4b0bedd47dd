import { sharedCopy } from '../../core/arrays.js';
import type { ModelFormat } from '../../core/model-file.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { type Rows, RowsBuilder, rowAt } from '../../core/rows.js';
import { runShards } from '../../core/threads/pool.js';
import { type IndexedText, PhraseExtractor } from './extract.js';
import frequentTask from './frequent.task.js';
import { lexicalWeights } from './lexical-weights.js';
import { type AlignedCorpus, linkText } from './linked-text.js';
import { REORDERING_SCORES, SOURCE_ORIENTATIONS } from './record.js';
import { buildSuffixArray, findKey, PhraseFinder, type PhraseRange, phraseKey } from './suffix-array.js';
import { countTargets } from './target-counts.js';

export const PHRASE_INDEX_FORMAT: ModelFormat = { kind: 'phrase index', version: 2 };

/** Pairs kept per source phrase. Each document then picks its own best from these. */
const CANDIDATE_LIMIT = 40;
/** Phrases with more occurrences are extracted ahead, which bounds the work of any lookup (Lopez 2008). */
const FREQUENT = 100;
const OCCURRENCES_PER_SHARD = 300_000;

export interface PhraseIndexData extends IndexedText {
  frequentKeys: Float64Array;
  frequentRecords: Rows;
}

function frequentPhrases(finder: PhraseFinder, phrase: PhraseRange, found: PhraseRange[]): PhraseRange[] {
  for (const longer of finder.extensions(phrase)) {
    if (longer.end - longer.first <= FREQUENT) continue;
    found.push(longer);
    frequentPhrases(finder, longer, found);
  }
  return found;
}

/** Groups phrases into batches of similar work. */
export function batchByOccurrences<Item>(
  items: Item[],
  phraseOf: (item: Item) => PhraseRange,
  occurrencesPerBatch: number,
): Item[][] {
  const batches: Item[][] = [];
  let room = 0;
  for (const item of items) {
    const phrase = phraseOf(item);
    if (room <= 0) {
      batches.push([]);
      room = occurrencesPerBatch;
    }
    batches[batches.length - 1].push(item);
    room -= phrase.end - phrase.first;
  }
  return batches;
}

/** Indexes a corpus, or only the documents that `includes` accepts. */
export async function buildPhraseIndex(
  corpus: AlignedCorpus,
  {
    threads,
    reporter = silentReporter,
    includes = () => true,
  }: CommonOptions & { includes?: (document: number) => boolean },
): Promise<PhraseIndexData> {
  const stage = reporter.stage('Indexing phrases');
  const text = linkText(corpus, includes);
  const suffixArray = buildSuffixArray(text.source, corpus.sourceVocabularySize);
  const index: IndexedText = {
    text,
    suffixArray,
    lexical: lexicalWeights(text, corpus.sourceVocabularySize, corpus.targetVocabularySize, 'rounded'),
    targetCounts: countTargets(text, corpus.targetVocabularySize),
  };

  const finder = new PhraseFinder(text.source.words, suffixArray);
  // Depth-first order is also the order of the phrases' keys.
  const frequent = frequentPhrases(finder, finder.root, []);
  const records = new RowsBuilder();
  const batches = batchByOccurrences(frequent, (phrase) => phrase, OCCURRENCES_PER_SHARD);
  for await (const batch of runShards(frequentTask, { index, limit: CANDIDATE_LIMIT }, batches, threads)) {
    for (const record of batch) records.addRow(record);
  }
  stage.done();
  return {
    ...index,
    frequentKeys: sharedCopy(Float64Array.from(frequent, phraseKey)),
    frequentRecords: records.finish(),
  };
}

/** One thread's view of an index. */
export class PhraseIndex {
  readonly finder: PhraseFinder;
  readonly extractor: PhraseExtractor;

  constructor(readonly data: PhraseIndexData) {
    this.finder = new PhraseFinder(data.text.source.words, data.suffixArray);
    this.extractor = new PhraseExtractor(data);
  }

  /** The candidates for a phrase. The next call may overwrite the record. */
  recordOf(phrase: PhraseRange): Int32Array {
    if (phrase.end - phrase.first <= FREQUENT) return this.extractor.extract(phrase, CANDIDATE_LIMIT);
    return rowAt(this.data.frequentRecords, findKey(this.data.frequentKeys, phraseKey(phrase)));
  }

  /** The share of each orientation over the frequent phrases, which stand for the language pair. */
  orientationPrior(): Float64Array {
    const { values, starts } = this.data.frequentRecords;
    const counts = Float64Array.of(6, 1, 3, 6, 1, 3);
    for (const start of starts.subarray(0, -1)) {
      for (let at = 0; at < REORDERING_SCORES; at++) counts[at] += values[start + SOURCE_ORIENTATIONS + at];
    }
    const total = counts[0] + counts[1] + counts[2];
    return counts.map((count) => count / total);
  }
}
