import { hashPair, powerOfTwoAbove, sharedArray } from '../../core/arrays.js';
import { type Rows, rowCount } from '../../core/rows.js';

/** The empty n-gram, which is the context of every unigram. */
export const ROOT = 0;
// A symbol is a marker or a word, and is also the number of its unigram.
export const UNKNOWN = 1;
export const BEGIN = 2;
export const END = 3;
/** The symbol of word id 0. */
export const FIRST_WORD = 4;

export const MAX_ORDER = 16;
export const MAX_NGRAMS = 2 ** 30;

/** Up to this many children, a search of their few cache lines beats a jump into the hash table. */
const MOST_SEARCHED = 256;

/**
 * N-grams numbered by order, then by context, then by last symbol, so the children of a context lie together.
 * Each n-gram's context and suffix are present too.
 */
export interface NgramTrie {
  order: number;
  /** N-grams of `k` words are `orderStarts[k] … orderStarts[k + 1]`. */
  orderStarts: number[];
  lastSymbol: Int32Array;
  /** The n-gram without its first word. */
  suffix: Int32Array;
  /** For n-grams below the top order: the children are `firstChild[n] … firstChild[n + 1]`. */
  firstChild: Int32Array;
}

/** A back-off model. Logarithms are natural. */
export interface NgramData extends NgramTrie {
  /** NaN for the unigram of a word id that the model does not know. */
  logProbability: Float32Array;
  /** For n-grams below the top order. */
  logBackoff: Float32Array;
  /** Open-addressed table of the children of contexts that have many. */
  childIndex: Int32Array;
}

export const ngramCount = (trie: NgramTrie): number => trie.lastSymbol.length;

export function lengthOf({ orderStarts }: NgramTrie, ngram: number): number {
  let length = 0;
  while (ngram >= orderStarts[length + 1]) length++;
  return length;
}

/** How many 1-grams, 2-grams and so on the model knows. */
export function ngramsByOrder({ order, orderStarts, logProbability }: NgramData): number[] {
  const counts = Array.from({ length: order }, (_, index) => orderStarts[index + 2] - orderStarts[index + 1]);
  for (let symbol = FIRST_WORD; symbol < orderStarts[2]; symbol++)
    if (Number.isNaN(logProbability[symbol])) counts[0]--;
  return counts;
}

/** The symbol that stands for `word` in the model. */
export function symbolOf(data: NgramData, word: number): number {
  const symbol = word + FIRST_WORD;
  const isKnown = word >= 0 && symbol < data.orderStarts[2] && !Number.isNaN(data.logProbability[symbol]);
  return isKnown ? symbol : UNKNOWN;
}

/** The symbols of all sentences end to end, each between its two markers, after one leading end marker. */
export function markSentences(sentences: Rows, symbolOfWord: (word: number) => number): Int32Array {
  const { values, starts } = sentences;
  const rows = rowCount(sentences);
  const text = new Int32Array(1 + starts[rows] - starts[0] + 2 * rows);
  text[0] = END;
  for (let row = 0, to = 1; row < rows; row++) {
    text[to++] = BEGIN;
    for (let at = starts[row]; at < starts[row + 1]; at++) text[to++] = symbolOfWord(values[at]);
    text[to++] = END;
  }
  return text;
}

export function indexChildren({ firstChild, lastSymbol }: NgramTrie): Int32Array {
  const contexts = firstChild.length - 1;
  let indexed = 0;
  for (let context = 1; context < contexts; context++) {
    const children = firstChild[context + 1] - firstChild[context];
    if (children > MOST_SEARCHED) indexed += children;
  }
  const index = sharedArray(Int32Array, powerOfTwoAbove(indexed * 1.6));
  const mask = index.length - 1;
  for (let context = 1; context < contexts; context++) {
    const end = firstChild[context + 1];
    if (end - firstChild[context] <= MOST_SEARCHED) continue;
    for (let child = firstChild[context]; child < end; child++) {
      let slot = hashPair(context, lastSymbol[child]) & mask;
      while (index[slot] !== 0) slot = (slot + 1) & mask;
      index[slot] = child;
    }
  }
  return index;
}

/** The n-gram that extends `context` (not the root) by `symbol`, or 0. */
export function findChild(data: NgramData, context: number, symbol: number): number {
  const { firstChild, lastSymbol, childIndex } = data;
  const first = firstChild[context];
  const end = firstChild[context + 1];
  if (end - first <= MOST_SEARCHED) {
    let child = first;
    // The sign of the difference picks the half, since a branch here would be mispredicted every other time.
    for (let left = end - first; left > 1; left -= left >> 1) {
      child += (left >> 1) & ((lastSymbol[child + (left >> 1)] - symbol - 1) >> 31);
    }
    return child < end && lastSymbol[child] === symbol ? child : 0;
  }
  const mask = childIndex.length - 1;
  for (let slot = hashPair(context, symbol) & mask; ; slot = (slot + 1) & mask) {
    const child = childIndex[slot];
    // The range rules out other contexts' children without a read of their memory.
    if (child === 0 || (child >= first && child < end && lastSymbol[child] === symbol)) return child;
  }
}

/** The longest ending of `ngram` that can change a later score. */
export function stateAfter({ firstChild, logBackoff, suffix }: NgramData, ngram: number): number {
  let state = ngram < logBackoff.length ? ngram : suffix[ngram];
  while (state !== ROOT && logBackoff[state] === 0 && firstChild[state] === firstChild[state + 1]) {
    state = suffix[state];
  }
  return state;
}
