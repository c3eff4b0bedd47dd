import { sharedArray } from '../../core/arrays.js';
import type { NgramCounts } from './count.js';
import { BEGIN, ROOT } from './ngram-data.js';

/** What is taken from a count of 0, 1, 2, and 3 or more. */
type Discounts = readonly number[];
const FALLBACK_DISCOUNTS: Discounts = [0, 0.5, 1, 1.5];

/** Below the top order, counts become the number of distinct words before the n-gram, if any can be. */
function adjustCounts({ order, orderStarts, suffix, counts }: NgramCounts): void {
  // A negative count marks an n-gram whose raw count has been given up.
  for (let ngram = orderStarts[2]; ngram < orderStarts[order + 1]; ngram++) {
    counts[suffix[ngram]] = Math.min(counts[suffix[ngram]], 0) - 1;
  }
  for (let ngram = 0; ngram < orderStarts[order]; ngram++) counts[ngram] = Math.abs(counts[ngram]);
  counts[BEGIN] = 0;
}

/** Equation 26 of Chen and Goodman (1998). Tiny or repeated text has no valid solution. */
function estimateDiscounts(counts: Int32Array): Discounts | undefined {
  const ngramsWith = new Float64Array(5);
  for (let at = 0; at < counts.length; at++) if (counts[at] < 5) ngramsWith[counts[at]]++;
  const scale = ngramsWith[1] / (ngramsWith[1] + 2 * ngramsWith[2]);
  const discounts = [1, 2, 3].map((count) => count - ((count + 1) * scale * ngramsWith[count + 1]) / ngramsWith[count]);
  return ngramsWith[1] > 0 && discounts.every((discount) => discount > 0) ? [0, ...discounts] : undefined;
}

/** Replaces the counts of the n-grams of `length` words with interpolated probabilities. */
function interpolate(
  { orderStarts, firstChild, suffix, counts }: NgramCounts,
  length: number,
  discounts: Float64Array,
  probability: Float32Array,
  backoff: Float32Array,
): void {
  for (let context = orderStarts[length - 1]; context < orderStarts[length]; context++) {
    const first = firstChild[context];
    const end = firstChild[context + 1];
    let total = 0;
    let reserved = 0;
    for (let child = first; child < end; child++) {
      total += counts[child];
      reserved += discounts[Math.min(counts[child], 3)];
    }
    if (total === 0) continue;
    for (let child = first; child < end; child++) {
      const count = counts[child];
      probability[child] = (count - discounts[Math.min(count, 3)] + reserved * probability[suffix[child]]) / total;
    }
    backoff[context] = reserved / total;
  }
}

export interface Smoothed {
  probability: Float32Array;
  backoff: Float32Array;
  /** The orders that had to use fixed discounts. */
  failedOrders: number[];
}

/** Interpolated modified Kneser-Ney, ending in `floor` for every word. The probabilities overwrite the counts. */
export function smooth(counted: NgramCounts, floor: number): Smoothed {
  const { order, orderStarts, counts } = counted;
  adjustCounts(counted);
  const probability = new Float32Array(counts.buffer, 0, counts.length);
  const backoff = sharedArray(Float32Array, orderStarts[order]).fill(1);
  probability[ROOT] = floor;
  const failedOrders: number[] = [];
  for (let length = 1; length <= order; length++) {
    const discounts = estimateDiscounts(counts.subarray(orderStarts[length], orderStarts[length + 1]));
    if (!discounts) failedOrders.push(length);
    interpolate(counted, length, Float64Array.from(discounts ?? FALLBACK_DISCOUNTS), probability, backoff);
  }
  return { probability, backoff, failedOrders };
}
