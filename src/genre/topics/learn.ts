import { sharedArray } from '../../core/arrays.js';
import { type CommonOptions, DEFAULT_SEED } from '../../core/options.js';
import { type Rows, rowCount } from '../../core/rows.js';
import { rangesOf, runShards } from '../../core/threads/pool.js';
import { type VocabularyData, vocabularySize } from '../../core/vocabulary.js';
import { sampleTopics } from './gibbs.js';
import { type TopicCounts, type TopicModel, toProportions } from './model.js';
import { chooseTerms, drawDocuments, termRows } from './terms.js';
import inferenceTask from './topic-inference.task.js';

export interface TopicOptions extends CommonOptions {
  language: string;
  topics: number;
  /** `lda-topic-model` is the package of that name: slow, and unseeded. Defaults to `gibbs`. */
  sampler?: 'gibbs' | 'lda-topic-model';
  /** Sweeps of the sampler. Defaults to between 45 and 300, more for less text. */
  iterations?: number;
  /** Keeps function words, so that topics also reflect style. */
  keepStopWords?: boolean;
  /** Topics are learnt from a random sample of documents with about this many words. Defaults to 10 million. */
  sampleWords?: number;
}

export interface LearntTopics {
  model: TopicModel;
  /** Documents × topics; each row sums to 1. */
  proportions: Float32Array;
}

export const MAX_TOPICS = 1000;
const DEFAULT_SAMPLE_WORDS = 10_000_000;
/** Bounds documents × topics in the sampler. */
const MAX_DOCUMENT_COUNTS = 2 ** 24;
const DOCUMENTS_PER_SHARD = 1000;

function termProbabilitiesOf({ termCounts, alpha, beta }: TopicCounts): Float32Array {
  const topics = alpha.length;
  const totals = new Float64Array(topics);
  for (let row = 0; row < termCounts.length; row += topics) {
    for (let topic = 0; topic < topics; topic++) totals[topic] += termCounts[row + topic] + beta;
  }
  const probabilities = sharedArray(Float32Array, termCounts.length);
  for (let row = 0; row < termCounts.length; row += topics) {
    for (let topic = 0; topic < topics; topic++)
      probabilities[row + topic] = (termCounts[row + topic] + beta) / totals[topic];
  }
  return probabilities;
}

/** Learns an LDA model from documents of word ids. A document with no term gets the prior's mean. */
export async function learnTopics(
  documents: Rows,
  vocabulary: VocabularyData,
  options: TopicOptions,
): Promise<LearntTopics> {
  const { language, topics, sampler = 'gibbs', sampleWords = DEFAULT_SAMPLE_WORDS } = options;
  const chosen = drawDocuments(
    documents,
    options.seed ?? DEFAULT_SEED,
    sampleWords,
    Math.floor(MAX_DOCUMENT_COUNTS / topics),
  );
  const { terms, termOfWord } = chooseTerms(documents, chosen, vocabulary, options);
  const sample = termRows(documents, chosen, termOfWord);
  const run = sampler === 'gibbs' ? sampleTopics : (await import('./package-sampler.js')).sampleWithPackage;
  const counts = await run(sample, vocabularySize(terms), options);
  const { alpha, beta } = counts;
  const model = { language, topics, terms, termOfWord, termProbabilities: termProbabilitiesOf(counts), alpha, beta };

  const proportions = sharedArray(Float32Array, rowCount(documents) * topics);
  const isSampled = new Uint8Array(rowCount(documents));
  chosen.forEach((document, row) => {
    const own = counts.documentCounts.subarray(row * topics, (row + 1) * topics);
    toProportions(own, alpha);
    proportions.set(own, document * topics);
    isSampled[document] = 1;
  });
  const rest = Array.from(isSampled.keys()).filter((document) => !isSampled[document]);
  const shards = rangesOf(rest.length, DOCUMENTS_PER_SHARD).map(({ start, end }) => rest.slice(start, end));
  let done = 0;
  for await (const inferred of runShards(inferenceTask, { model, documents }, shards, options.threads)) {
    for (let row = 0; row < inferred.length; row += topics)
      proportions.set(inferred.subarray(row, row + topics), rest[done++] * topics);
  }
  return { model, proportions };
}
