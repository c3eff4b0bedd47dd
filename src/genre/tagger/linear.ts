import { sharedArray } from '../../core/arrays.js';
import type { Random } from '../../core/random.js';
import type { LinearWeights } from './model.js';
import { addRows, type SparseVector, spreadToRows } from './vectors.js';

export interface Example {
  sparse: SparseVector;
  dense: SparseVector;
  genre: number;
  /** Its weight in the loss, over the strength of regularisation. */
  cost: number;
}

const MOST_PASSES = 30;
/** Training ends when the root mean square of the examples' gradients is below this. */
const TOLERANCE = 0.03;

export function scoreInto(
  scores: Float64Array,
  weights: LinearWeights,
  sparse: SparseVector,
  dense: SparseVector,
): void {
  addRows(sparse, weights.sparse, scores.fill(0));
  addRows(dense, weights.dense, scores);
}

function squaredLength({ values, start, end }: SparseVector): number {
  let sum = 0;
  for (let at = start; at < end; at++) sum += values[at] * values[at];
  return sum;
}

/**
 * A support vector machine per genre, with squared hinge loss: an example should score at least 1 for its own genre and
 * at most 0 for the others. Dual coordinate descent (Hsieh and others 2008) updates all genres in one sweep of a vector.
 */
export function fitLinear(
  examples: readonly Example[],
  features: number,
  genres: number,
  random: Random,
): LinearWeights {
  const weights = {
    sparse: sharedArray(Float32Array, features * genres),
    dense: sharedArray(Float32Array, examples[0].dense.end * genres),
  };
  const duals = new Float64Array(examples.length * genres);
  const curvatures = examples.map(({ sparse, dense, cost }) => squaredLength(sparse) + squaredLength(dense) + 1 / cost);
  const order = Int32Array.from(examples.keys());
  const scores = new Float64Array(genres);
  const steps = new Float64Array(genres);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let squares = 0;
    for (const index of random.shuffle(order)) {
      const { sparse, dense, genre, cost } = examples[index];
      scoreInto(scores, weights, sparse, dense);
      for (let other = 0; other < genres; other++) {
        const dual = duals[index * genres + other];
        const free = dual + ((other === genre ? 1 : 0) - scores[other] - dual / cost) / curvatures[index];
        const bounded = other === genre ? Math.max(free, 0) : Math.min(free, 0);
        duals[index * genres + other] = bounded;
        steps[other] = bounded - dual;
        squares += (steps[other] * curvatures[index]) ** 2;
      }
      spreadToRows(sparse, steps, weights.sparse);
      spreadToRows(dense, steps, weights.dense);
    }
    if (Math.sqrt(squares / examples.length) < TOLERANCE) break;
  }
  return weights;
}
