import { sharedArray } from '../core/arrays.js';
import { InputError, UsageError } from '../core/errors.js';
import { type CommonOptions, silentReporter } from '../core/options.js';
import { type Rows, rowCount } from '../core/rows.js';
import { countNgrams, type NgramCounts } from './count.js';
import { BEGIN, FIRST_WORD, indexChildren, MAX_ORDER, type NgramData, ROOT, UNKNOWN } from './ngram-data.js';

export interface EstimateOptions extends CommonOptions {
  /** The longest n-gram. Defaults to 5. */
  order?: number;
}

export const DEFAULT_ORDER = 5;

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
  logBackoff: Float32Array,
): void {
  for (let context = orderStarts[length - 1]; context < orderStarts[length]; context++) {
    const first = firstChild[context];
    const end = firstChild[context + 1];
    if (first === end) continue;
    let total = 0;
    let reserved = 0;
    for (let child = first; child < end; child++) {
      total += counts[child];
      reserved += discounts[Math.min(counts[child], 3)];
    }
    for (let child = first; child < end; child++) {
      const count = counts[child];
      probability[child] = (count - discounts[Math.min(count, 3)] + reserved * probability[suffix[child]]) / total;
    }
    logBackoff[context] = Math.log(reserved / total);
  }
}

function takeLogarithms(values: Float32Array): void {
  for (let at = 0; at < values.length; at++) values[at] = Math.log(values[at]);
}

/** Interpolated modified Kneser-Ney. Word ids that `sentences` does not hold are unknown words to the model. */
export async function estimateLanguageModel(
  sentences: Rows,
  vocabularySize: number,
  { order = DEFAULT_ORDER, reporter = silentReporter }: EstimateOptions = {},
): Promise<NgramData> {
  if (!Number.isInteger(order) || order < 1 || order > MAX_ORDER) {
    throw new UsageError(`the order must be a whole number from 1 to ${MAX_ORDER}, not ${order}`);
  }
  if (rowCount(sentences) === 0) throw new InputError('there is no text to build a language model from');
  const stage = reporter.stage('Estimating the language model', order + 1);
  const counted = countNgrams(sentences, vocabularySize, order);
  const { counts, ...trie } = counted;
  const { orderStarts } = trie;
  adjustCounts(counted);
  stage.advance();

  const unseen: number[] = [];
  for (let symbol = FIRST_WORD; symbol < orderStarts[2]; symbol++) if (counts[symbol] === 0) unseen.push(symbol);
  // Each probability takes the place of its count.
  const probability = new Float32Array(counts.buffer, 0, counts.length);
  const logBackoff = sharedArray(Float32Array, orderStarts[order]);
  const predictable = orderStarts[2] - UNKNOWN - unseen.length - 1;
  probability[ROOT] = 1 / predictable;

  const failedOrders: number[] = [];
  for (let length = 1; length <= order; length++) {
    const discounts = estimateDiscounts(counts.subarray(orderStarts[length], orderStarts[length + 1]));
    if (!discounts) failedOrders.push(length);
    interpolate(counted, length, Float64Array.from(discounts ?? FALLBACK_DISCOUNTS), probability, logBackoff);
    stage.advance();
  }
  probability[BEGIN] = 1;
  for (const symbol of unseen) probability[symbol] = Number.NaN;
  takeLogarithms(probability);
  const data = { ...trie, logProbability: probability, logBackoff, childIndex: indexChildren(trie) };
  stage.done();
  if (failedOrders.length > 0) {
    reporter.warn(
      `the text is too small or too repetitive to estimate discounts for order ${failedOrders.join(', ')}; using 0.5, 1 and 1.5`,
    );
  }
  return data;
}
