import { countBits, sharedArray } from '../../../core/arrays.js';
import { quickLog } from '../../../core/quick-math.js';
import type { Rows } from '../../../core/rows.js';
import { countNgrams, type NgramCounts } from '../count.js';
import { smooth } from '../kneser-ney.js';
import { FIRST_WORD, findChild, type NgramData, ngramsByOrder, ROOT } from '../ngram-data.js';

/**
 * A Kneser-Ney model of one cluster, kept against the background's n-gram numbers and ending in the background:
 * p(word | context) = leftover[context] × (lift[n-gram] + background p), each at its longest ending in the cluster.
 * A leftover is the product of the back-off weights of a context and all its endings. A lift is an n-gram's
 * probability from the cluster's own counts, over its context's leftover.
 */
export interface Component {
  ngrams: Int32Array;
  /** Each n-gram's lift and leftover. */
  codes: Int32Array;
}

/** The components of all clusters, by n-gram. Most n-grams are in one cluster, and then one read tells all. */
export interface Components {
  /** 0 if no cluster holds the n-gram; a code plus cluster + 1 if one does; else `~place` in `shared`. */
  byNgram: Int32Array;
  /** A bit for each cluster that holds an n-gram, then their codes. */
  shared: Int32Array;
}

/** A fifth word would cost half as much memory again, for almost no gain. */
const COMPONENT_ORDER = 4;

// From its low end a code has room for a cluster, a leftover and a lift. The last two are logarithms.
const CLUSTER_BITS = 5;
const LEFTOVER_BITS = 12;
const LIFT_BITS = 14;
const STEPS_PER_NAT = 256;
const STEP_OF_ONE = 2 ** (LIFT_BITS - 1);
export const ABSENT = -1;

const STEP_VALUES = new Float32Array(2 ** LIFT_BITS).map((_, step) =>
  step === 0 ? 0 : Math.exp((step - STEP_OF_ONE) / STEPS_PER_NAT),
);

const within = (step: number, bits: number): number => Math.max(0, Math.min(2 ** bits - 1, Math.round(step)));
const encodeLift = (lift: number): number =>
  within(quickLog(lift) * STEPS_PER_NAT + STEP_OF_ONE, LIFT_BITS) << (CLUSTER_BITS + LEFTOVER_BITS);
const encodeLeftover = (leftover: number): number =>
  within((-quickLog(leftover) * STEPS_PER_NAT) / 2, LEFTOVER_BITS) << CLUSTER_BITS;

export const liftOf = (code: number): number => STEP_VALUES[code >> (CLUSTER_BITS + LEFTOVER_BITS)];
export const leftoverOf = (code: number): number =>
  STEP_VALUES[STEP_OF_ONE - 2 * ((code >> CLUSTER_BITS) & (2 ** LEFTOVER_BITS - 1))];

const soleCluster = (entry: number): number => (entry & (2 ** CLUSTER_BITS - 1)) - 1;

/** The code of `ngram` in one cluster, or `ABSENT`. */
export function codeOf({ byNgram, shared }: Components, ngram: number, cluster: number): number {
  const entry = ngram < byNgram.length ? byNgram[ngram] : 0;
  if (entry >= 0) return soleCluster(entry) === cluster ? entry : ABSENT;
  const upToCluster = shared[~entry] << (31 - cluster);
  return upToCluster < 0 ? shared[~entry + countBits(upToCluster)] : ABSENT;
}

/** The background's number for each n-gram, and 0 for words that do not occur. */
function numbersInBackground(
  { orderStarts, firstChild, lastSymbol, counts }: NgramCounts,
  background: NgramData,
): Int32Array {
  const numbers = new Int32Array(lastSymbol.length);
  for (let symbol = 1; symbol < orderStarts[2]; symbol++) if (counts[symbol] > 0) numbers[symbol] = symbol;
  for (let context = 1; context < firstChild.length - 1; context++) {
    for (let child = firstChild[context]; child < firstChild[context + 1]; child++) {
      numbers[child] = findChild(background, numbers[context], lastSymbol[child]);
    }
  }
  return numbers;
}

/** The share of the background's words and bigrams that some cluster holds. */
export function coverageOf({ byNgram }: Components, background: NgramData): number {
  let held = 0;
  for (let ngram = background.orderStarts[Math.min(background.order, 2) + 1] - 1; ngram >= ROOT; ngram--)
    if (byNgram[ngram] !== 0) held++;
  const [words, bigrams = 0] = ngramsByOrder(background);
  return Math.min(1, held / (words + bigrams));
}

const orderFor = (background: NgramData): number => Math.min(COMPONENT_ORDER, background.order);

/** The background must hold every n-gram of `sentences`. */
export function buildComponent(sentences: Rows, background: NgramData): Component {
  const counted = countNgrams(sentences, background.orderStarts[2] - FIRST_WORD, orderFor(background));
  const { firstChild, suffix } = counted;
  const ngrams = numbersInBackground(counted, background);
  const { probability, backoff } = smooth(counted, 0);
  const codes = new Int32Array(ngrams.length);
  for (let context = 0; context < backoff.length; context++) {
    if (context !== ROOT) backoff[context] *= backoff[suffix[context]];
    codes[context] = encodeLeftover(backoff[context]);
    // Dividing by the leftover as it is stored keeps its rounding out of the children's probabilities.
    for (let child = firstChild[context]; child < firstChild[context + 1]; child++)
      probability[child] /= leftoverOf(codes[context]);
  }
  let held = 0;
  for (let ngram = 0; ngram < ngrams.length; ngram++) {
    if (ngrams[ngram] === 0 && ngram !== ROOT) continue;
    const leftover = encodeLeftover(backoff[ngram < backoff.length ? ngram : suffix[ngram]]);
    codes[held] = leftover | encodeLift(probability[ngram]);
    ngrams[held++] = ngrams[ngram];
  }
  return { ngrams: ngrams.slice(0, held), codes: codes.slice(0, held) };
}

/** There may be 31 components at most. */
export function mergeComponents(components: Component[], background: NgramData): Components {
  const byNgram = sharedArray(Int32Array, background.orderStarts[orderFor(background) + 1]);
  for (const { ngrams } of components) for (let at = 0; at < ngrams.length; at++) byNgram[ngrams[at]]++;
  let size = 0;
  for (let ngram = 0; ngram < byNgram.length; ngram++) {
    const holders = byNgram[ngram];
    if (holders < 2) continue;
    byNgram[ngram] = ~size;
    size += 1 + holders;
  }
  const shared = sharedArray(Int32Array, size);
  components.forEach(({ ngrams, codes }, cluster) => {
    for (let at = 0; at < ngrams.length; at++) {
      const entry = byNgram[ngrams[at]];
      if (entry >= 0) byNgram[ngrams[at]] = codes[at] + cluster + 1;
      else {
        shared[~entry] |= 1 << cluster;
        shared[~entry + countBits(shared[~entry])] = codes[at];
      }
    }
  });
  return { byNgram, shared };
}
