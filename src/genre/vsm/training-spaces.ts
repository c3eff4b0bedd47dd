import { sharedArray } from '../../core/arrays.js';
import type { TopicModel } from '../topics/model.js';
import type { VectorSpace } from './spaces.js';
import type { WordSpace } from './word-space.js';

/** The training documents in three spaces: topics, genre signals and words. */
export interface AffinityData {
  language: string;
  topicModel: TopicModel;
  /** From `rootsByAxis`. */
  topicRoots: Float32Array;
  genreRoots: Float32Array;
  meanRates: number[];
  words: WordSpace;
  documentWords: Int32Array;
}

/** The square roots of vectors, axis by axis, so that the Bhattacharyya coefficient is a sum over a text's main axes. */
export function rootsByAxis({ vectors, dimensions }: Omit<VectorSpace, 'name'>): Float32Array {
  const count = vectors.length / dimensions;
  const roots = sharedArray(Float32Array, vectors.length);
  vectors.forEach((value, at) => {
    roots[(at % dimensions) * count + Math.floor(at / dimensions)] = Math.sqrt(value);
  });
  return roots;
}
