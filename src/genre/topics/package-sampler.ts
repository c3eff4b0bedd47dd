import { createRequire, Module } from 'node:module';
import { InputError, loadOptional } from '../../core/errors.js';
import { type Rows, rowAt, rowCount } from '../../core/rows.js';
import type { SamplerOptions } from './gibbs.js';
import type { TopicCounts } from './model.js';

const PACKAGE = 'lda-topic-model';
/** The package keeps an object for every token. */
const MAX_TOKENS = 5_000_000;

type PackageSampler = new (
  settings: { numberTopics: number; sweeps?: number },
  documents: { id: number; text: string[] }[],
) => {
  documentTopicSmoothing: number;
  topicWordSmoothing: number;
  documents: { id: number; tokens: { word: string; topic: number }[] }[];
};

/** The package loads a native stemmer that is often left unbuilt. We never stem, so it is handed an empty one. */
async function loadSampler(): Promise<PackageSampler> {
  const require = createRequire(createRequire(import.meta.url).resolve(PACKAGE));
  const stemmer = require.resolve('node-snowball');
  const loadedBefore = require.cache[stemmer];
  require.cache[stemmer] ??= Object.assign(new Module(stemmer), { loaded: true });
  try {
    return require(PACKAGE);
  } finally {
    require.cache[stemmer] = loadedBefore;
  }
}

/** The last state of the package's own sampler. */
export async function sampleWithPackage(
  documents: Rows,
  termCount: number,
  { topics, iterations, reporter }: SamplerOptions,
): Promise<TopicCounts> {
  if (documents.values.length > MAX_TOKENS) {
    throw new InputError(
      `${PACKAGE} takes at most ${MAX_TOKENS} words; lower --sample-words or use the default sampler`,
    );
  }
  const Sampler = await loadOptional(PACKAGE, 'this sampler', loadSampler);
  reporter?.warn(`${PACKAGE} takes no seed, so each run gives other topics`);
  // Stand-ins for the words, as the package drops short ones and trips over `constructor`.
  const texts = Array.from({ length: rowCount(documents) }, (_, id) => ({
    id,
    text: Array.from(rowAt(documents, id), (term) => `##${term}`),
  }));
  const sampler = new Sampler({ numberTopics: topics, sweeps: iterations }, texts);

  const termCounts = new Float32Array(termCount * topics);
  const documentCounts = new Float32Array(texts.length * topics);
  for (const { id, tokens } of sampler.documents) {
    for (const { word, topic } of tokens) {
      termCounts[Number(word.slice(2)) * topics + topic]++;
      documentCounts[id * topics + topic]++;
    }
  }
  const alpha = new Float64Array(topics).fill(sampler.documentTopicSmoothing);
  return { termCounts, documentCounts, alpha, beta: sampler.topicWordSmoothing };
}
