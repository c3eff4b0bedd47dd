import { SIMILARITIES, type SimilarityName, toDistribution } from '../../../genre/vsm/similarity.js';
import type { VectorSpace } from '../../../genre/vsm/spaces.js';
import type { PairScorer, Scores } from '../../../models/phrases/pair-scores.js';
import { DOCUMENTS_END, DOCUMENTS_START, PAIR_COUNT, pairRow } from '../../../models/phrases/record.js';
import type { PairFeature } from './feature.js';

/** The vector of a phrase pair: the mean of its documents' vectors, by its count in each. */
export function pairVector(
  { vectors }: VectorSpace,
  record: Int32Array,
  pair: number,
  vector: Float32Array,
  whole: Int32Array = record,
): Float32Array {
  vector.fill(0);
  const end = record[pairRow(pair) + DOCUMENTS_END];
  for (let at = record[pairRow(pair) + DOCUMENTS_START]; at < end; ) {
    const document = whole[at];
    let count = 0;
    for (; at < end && whole[at] === document; at++) count++;
    for (let axis = 0; axis < vector.length; axis++) vector[axis] += count * vectors[document * vector.length + axis];
  }
  return toDistribution(vector);
}

/** A space, and the point in it of the text to adapt to. */
export interface SpaceTarget {
  space: VectorSpace;
  target: Float32Array;
}

const scoreName = ({ space }: SpaceTarget): string => `${space.name} similarity`;

/** One score per space: the logarithm of the similarity between a pair's vector and the target. */
export function vectorScorer(targets: SpaceTarget[], similarityName: SimilarityName): PairScorer {
  const similarity = SIMILARITIES[similarityName];
  const vectors = targets.map(({ space }) => new Float32Array(space.dimensions));
  return {
    names: targets.map(scoreName),
    score(record: Int32Array, scores: Scores, offset: number, stride: number, whole: Int32Array): void {
      targets.forEach(({ space, target }, column) => {
        for (let pair = 0; pair < record[PAIR_COUNT]; pair++) {
          const vector = pairVector(space, record, pair, vectors[column], whole);
          scores[offset + pair * stride + column] = Math.log(similarity(vector, target));
        }
      });
    },
  };
}

const INITIAL_WEIGHTS: Record<string, number> = { topic: 0.2, genre: 0.1 };

/** The vector space model: how like a pair's documents are to one fixed text. */
export const vectorSimilarity: PairFeature = ({ vectors }) =>
  vectors && {
    scores: Object.fromEntries(
      vectors.targets.map((target) => [scoreName(target), INITIAL_WEIGHTS[target.space.name] ?? 0]),
    ),
    start: () => vectorScorer(vectors.targets, vectors.similarity),
  };
