import { sharedArray, sharedCopy } from '../../core/arrays.js';
import type { Rows } from '../../core/rows.js';
import { countNgrams, type NgramCounts } from '../count.js';
import { smooth } from '../kneser-ney.js';
import { FIRST_WORD, findChild, type NgramData, ngramsByOrder, ROOT } from '../ngram-data.js';

/**
 * A Kneser-Ney model of one cluster, kept against the background's n-gram numbers and ending in the background:
 * p(word | context) = leftover[context] × (lift[n-gram] + background p), each at its longest ending in the cluster.
 */
export interface Component {
  /** For each 32 background n-grams: a bit for each that the cluster holds, and how many it holds before them. */
  members: Int32Array;
  /** Coded. The product of the back-off weights of a context and all its endings. */
  leftover: Uint16Array;
  /** Coded. An n-gram's probability from the cluster's own counts, over its context's leftover. */
  lift: Uint16Array;
}

/** A fifth word would cost half as much memory again, for almost no gain. */
const COMPONENT_ORDER = 4;

const CODES_PER_NAT = 1024;
const CODE_OF_ONE = 2 ** 15;
const LARGEST_CODE = 2 ** 16 - 1;

const encode = (value: number): number =>
  Math.max(0, Math.min(LARGEST_CODE, Math.round(Math.log(value) * CODES_PER_NAT) + CODE_OF_ONE));

/** The value of each code. */
export const CODE_VALUES: Float32Array = new Float32Array(LARGEST_CODE + 1).map((_, code) =>
  code === 0 ? 0 : Math.exp((code - CODE_OF_ONE) / CODES_PER_NAT),
);

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Where the component keeps `ngram`, or -1. It always holds the root. */
export function placeOf(members: Int32Array, ngram: number): number {
  const block = (ngram >>> 5) << 1;
  if (block >= members.length) return -1;
  const upToNgram = members[block] << (31 - (ngram & 31));
  return upToNgram < 0 ? members[block + 1] + countBits(upToNgram << 1) : -1;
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

/** The share of the background's words and bigrams that some component holds. */
export function coverageOf(components: Component[], background: NgramData): number {
  const { order, orderStarts } = background;
  const end = orderStarts[Math.min(order, 2) + 1];
  let held = 0;
  for (let first = 0; first < end; first += 32) {
    const bits = components.reduce((any, { members }) => any | members[first >>> 4], 0);
    held += countBits(bits << Math.max(0, first + 32 - end));
  }
  const [words, bigrams = 0] = ngramsByOrder(background);
  return Math.min(1, held / (words + bigrams));
}

/** The background must hold every n-gram of `sentences`. */
export function buildComponent(sentences: Rows, background: NgramData): Component {
  const order = Math.min(COMPONENT_ORDER, background.order);
  const counted = countNgrams(sentences, background.orderStarts[2] - FIRST_WORD, order);
  const { firstChild, suffix } = counted;
  const numbers = numbersInBackground(counted, background);
  const { probability, backoff } = smooth(counted, 0);
  for (let context = 0; context < backoff.length; context++) {
    if (context !== ROOT) backoff[context] *= backoff[suffix[context]];
    for (let child = firstChild[context]; child < firstChild[context + 1]; child++)
      probability[child] /= backoff[context];
  }
  const members = sharedArray(Int32Array, 2 * Math.ceil(background.orderStarts[order + 1] / 32));
  const leftover = new Uint16Array(backoff.length);
  const lift = new Uint16Array(numbers.length);
  let held = 0;
  let contexts = 0;
  for (let ngram = 0; ngram < numbers.length; ngram++) {
    const number = numbers[ngram];
    if (number === 0 && ngram !== ROOT) continue;
    const block = (number >>> 5) << 1;
    if (members[block] === 0) members[block + 1] = held;
    members[block] |= 1 << (number & 31);
    lift[held++] = encode(probability[ngram]);
    if (ngram < backoff.length) leftover[contexts++] = encode(backoff[ngram]);
  }
  return { members, leftover: sharedCopy(leftover, contexts), lift: sharedCopy(lift, held) };
}
