import { sharedArray } from '../../core/arrays.js';
import type { Random } from '../../core/random.js';
import type { FeatureSpace } from './feature-space.js';
import { learnLatentTopics } from './latent-topics.js';
import type { LatentTopics } from './model.js';
import { DenseEncoder, styleAt, vectorAt } from './vectors.js';

const MOST_TOPICS = 40;
const DOCUMENTS_PER_TOPIC = 3;
/** Rarer features get no loadings, which keeps the model small. */
const MOST_TOPIC_FEATURES = 8000;

/**
 * Learns topics, and gives the dense part of each document's vector, row after row. Topics use no labels, and a
 * document's own mark on them is taken off its row, so cross-validation can share them among its folds.
 */
export function learnDenseParts(space: FeatureSpace, random: Random): { topics: LatentTopics; dense: Float32Array } {
  const { matrix, weighting, words } = space;
  const vectors = Array.from(words, (_, document) => vectorAt(matrix, document));
  const dimensions =
    weighting.mix.topics > 0 ? Math.min(MOST_TOPICS, Math.floor(vectors.length / DOCUMENTS_PER_TOPIC)) : 0;
  const features = Math.min(weighting.idf.length, MOST_TOPIC_FEATURES);
  const { topics, echoes } = learnLatentTopics(vectors, features, dimensions, random);
  const encoder = new DenseEncoder(weighting, topics);
  const width = encoder.vector.end;
  const dense = sharedArray(Float32Array, vectors.length * width);
  for (const [document, sparse] of vectors.entries()) {
    dense.set(encoder.encode(sparse, styleAt(matrix, document), echoes.get(sparse)).values, document * width);
  }
  return { topics, dense };
}
