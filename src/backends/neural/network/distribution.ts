import { highest } from '../../../core/collections.js';
import type { Distribution } from './network.js';

/** A logit this far below the best adds less to a sum than single precision could show. */
const NEGLIGIBLE = 17;

/** The `count` likeliest of the allowed pieces, among which all probability is shared, as in Marian's shortlists. */
export function likeliestOf(
  logits: Float32Array,
  pieces: Int32Array,
  count: number,
  isAllowed?: Uint8Array,
): Map<number, number> {
  const logitAt = (column: number): number => (isAllowed?.[pieces[column]] === 0 ? -Infinity : logits[column]);
  const best = highest(pieces.length, count, logitAt).filter((column) => logitAt(column) > -Infinity);
  let sum = 0;
  for (let column = 0; column < pieces.length; column++) {
    const gap = logitAt(column) - logits[best[0]];
    if (gap > -NEGLIGIBLE) sum += Math.exp(gap);
  }
  return new Map(best.map((column) => [pieces[column], logits[column] - logits[best[0]] - Math.log(sum)]));
}

/** Any piece that is not among the likeliest is scored when it is asked for, by its distance from the first. */
export function distributionOf(likeliest: Map<number, number>, logitOf: (piece: number) => number): Distribution {
  const [[first, logProbability]] = likeliest;
  let normalizer: number | undefined;
  return {
    likeliest,
    of(piece) {
      const known = likeliest.get(piece);
      if (known !== undefined) return known;
      normalizer ??= logitOf(first) - logProbability;
      return logitOf(piece) - normalizer;
    },
  };
}

/** From the logits of a whole vocabulary, of which the model may write `pieces`. */
export function denseDistribution(
  logits: Float32Array,
  pieces: Int32Array,
  count: number,
  isAllowed?: Uint8Array,
): Distribution {
  const own = new Float32Array(pieces.length).map((_, column) => logits[pieces[column]]);
  return distributionOf(likeliestOf(own, pieces, count, isAllowed), (piece) => logits[piece]);
}
