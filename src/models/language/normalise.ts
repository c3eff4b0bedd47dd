import { sharedArray } from '../../core/arrays.js';
import { BEGIN, type NgramData, ROOT } from './ngram-data.js';

/** ln of the probability that ARPA files give to what cannot happen. */
const LOG_ZERO = -99 * Math.LN10;
/** Left-over probability below this is rounding error. */
const NEGLIGIBLE = 1e-6;

/** Sets the back-off weight that makes a context's probabilities sum to 1. Its suffix must be done already. */
function normaliseContext(data: NgramData, context: number): void {
  const { firstChild, lastSymbol, suffix, logProbability, logBackoff } = data;
  const first = firstChild[context];
  const end = firstChild[context + 1];
  if (first === end) return;
  let listed = 0;
  let listedBelow = 0;
  for (let child = first; child < end; child++) {
    if (lastSymbol[child] === BEGIN) logProbability[child] = LOG_ZERO;
    if (Number.isNaN(logProbability[child])) continue;
    listed += Math.exp(logProbability[child]);
    listedBelow += Math.exp(logProbability[suffix[child]]);
  }
  const leftBelow = context === ROOT ? 0 : Math.max(0, 1 - listedBelow);
  if (1 - listed > NEGLIGIBLE && leftBelow > NEGLIGIBLE) {
    logBackoff[context] = Math.log((1 - listed) / leftBelow);
    return;
  }
  // Nothing is left to give, or no word is left to take it, so the listed words are scaled as well.
  const unlisted = Math.min(leftBelow, NEGLIGIBLE);
  const logTotal = Math.log(listed + unlisted);
  for (let child = first; child < end; child++) logProbability[child] -= logTotal;
  if (leftBelow > 0) logBackoff[context] = Math.log(unlisted / leftBelow) - logTotal;
}

/**
 * A normalised model with the n-grams of `shape`. `logProbabilityOf` is asked about each of them in order,
 * and gives NaN for the unigram of an unknown word. Back-off weights share out what is left.
 */
export function withProbabilities(
  shape: Omit<NgramData, 'logProbability' | 'logBackoff'>,
  logProbabilityOf: (context: number, ngram: number) => number,
): NgramData {
  const { firstChild } = shape;
  const logProbability = sharedArray(Float32Array, shape.lastSymbol.length);
  const data = { ...shape, logProbability, logBackoff: sharedArray(Float32Array, firstChild.length - 1) };
  for (let context = ROOT; context < data.logBackoff.length; context++) {
    for (let child = firstChild[context]; child < firstChild[context + 1]; child++) {
      logProbability[child] = Math.max(LOG_ZERO, logProbabilityOf(context, child));
    }
    normaliseContext(data, context);
  }
  return data;
}
