import type { VocabularyData } from '../../core/vocabulary.js';

export const NO_TERM = -1;

/** A learnt LDA model. A term is a case-folded word that is neither a stop word nor rare. */
export interface TopicModel {
  language: string;
  topics: number;
  terms: VocabularyData;
  /** The term of each word of the vocabulary it was learnt with, or `NO_TERM`. */
  termOfWord: Int32Array;
  /** p(term | topic), as terms × topics. */
  termProbabilities: Float32Array;
  /** The Dirichlet prior on a document's topics. */
  alpha: Float64Array;
  /** The Dirichlet prior on a topic's terms. */
  beta: number;
}

/** What a sampler hands back: mean assignment counts and the priors they go with. */
export interface TopicCounts {
  /** Terms × topics. */
  termCounts: Float32Array;
  /** Documents × topics. */
  documentCounts: Float32Array;
  alpha: Float64Array;
  beta: number;
}

/** Turns one document's topic counts into the mean of its posterior, in place. No counts give the prior's mean. */
export function toProportions(counts: Float32Array | Float64Array, alpha: Float64Array): void {
  let total = 0;
  for (let topic = 0; topic < alpha.length; topic++) total += counts[topic] + alpha[topic];
  for (let topic = 0; topic < alpha.length; topic++) counts[topic] = (counts[topic] + alpha[topic]) / total;
}
