import { sharedArray } from '../../core/arrays.js';
import { InputError } from '../../core/errors.js';
import type { Rows } from '../../core/rows.js';
import { END, FIRST_WORD, MAX_NGRAMS, markSentences, type NgramTrie, ROOT, UNKNOWN } from './ngram-data.js';

export interface NgramCounts extends NgramTrie {
  /** How often each n-gram occurs. */
  counts: Int32Array;
}

const BLOCK = 1024;

/** Finds the n-grams of each order from those of the order below, with one counting sort of the text's positions. */
class NgramCounter {
  /** The longest n-gram found so far that starts at each position. */
  private readonly ngramAt: Int32Array;
  /** The positions of the latest order's n-grams, by n-gram. */
  private readonly positions: Int32Array;
  /** Pairs of position and suffix for the next order, by context. */
  private readonly placed: Int32Array;
  private readonly cursors: Int32Array;
  private readonly block: Int32Array = new Int32Array(BLOCK);
  readonly found: NgramCounts;

  constructor(text: Int32Array, symbols: number, order: number) {
    this.ngramAt = text;
    this.positions = new Int32Array(text.length);
    this.placed = new Int32Array(text.length * 2);
    this.cursors = new Int32Array(Math.max(text.length, symbols));
    // Room for the worst case costs nothing, since pages that are never written take no memory.
    const room = Math.min(MAX_NGRAMS, symbols + text.length * (order - 1)) + 1;
    this.found = {
      order,
      orderStarts: [ROOT, ROOT + 1, symbols],
      lastSymbol: sharedArray(Int32Array, room),
      suffix: sharedArray(Int32Array, room),
      firstChild: sharedArray(Int32Array, room),
      counts: sharedArray(Int32Array, room),
    };
  }

  countUnigrams(): void {
    const { ngramAt, positions, cursors } = this;
    const { counts, lastSymbol, firstChild, orderStarts } = this.found;
    for (let at = 1; at < ngramAt.length; at++) counts[ngramAt[at]]++;
    for (let symbol = 1, start = 0; symbol < orderStarts[2]; symbol++) {
      lastSymbol[symbol] = symbol;
      cursors[symbol] = start;
      start += counts[symbol];
    }
    for (let at = 1; at < ngramAt.length; at++) positions[cursors[ngramAt[at]]++] = at;
    firstChild[ROOT] = ROOT + 1;
  }

  /** Extends the n-grams `first … end` leftwards. They are visited in order, so each context's children come sorted. */
  placeByContext(first: number, end: number): void {
    const { ngramAt, positions, placed, cursors, block } = this;
    const { counts } = this.found;
    let total = 0;
    for (let context = first; context < end; context++) {
      cursors[context - first] = total;
      total += counts[context];
    }
    // Each of the three steps jumps about in memory. In loops of their own, their cache misses overlap.
    for (let from = 0, suffix = first - 1, left = 0; from < total; from += BLOCK) {
      const size = Math.min(BLOCK, total - from);
      for (let at = 0; at < size; at++) block[at] = ngramAt[positions[from + at] - 1];
      for (let at = 0; at < size; at++) block[at] = block[at] === END ? -1 : cursors[block[at] - first]++;
      for (let at = 0; at < size; at++, left--) {
        while (left === 0) left = counts[++suffix];
        if (block[at] < 0) continue;
        placed[2 * block[at]] = positions[from + at] - 1;
        placed[2 * block[at] + 1] = suffix;
      }
    }
  }

  numberChildren(first: number, end: number, isTopOrder: boolean): void {
    const { ngramAt, positions, placed, cursors } = this;
    const { counts, lastSymbol, suffix, firstChild, orderStarts } = this.found;
    let ngram = end - 1;
    let kept = 0;
    for (let context = first, start = 0; context < end; start += counts[context++]) {
      firstChild[context] = ngram + 1;
      let previous = ROOT;
      for (let slot = start, stop = cursors[context - first]; slot < stop; slot++) {
        if (placed[2 * slot + 1] !== previous) {
          previous = placed[2 * slot + 1];
          suffix[++ngram] = previous;
          lastSymbol[ngram] = lastSymbol[previous];
        }
        counts[ngram]++;
        if (isTopOrder) continue;
        positions[kept++] = placed[2 * slot];
        ngramAt[placed[2 * slot]] = ngram;
      }
    }
    if (ngram >= MAX_NGRAMS) throw new InputError(`the text has more than ${MAX_NGRAMS} n-grams; use a lower order`);
    orderStarts.push(ngram + 1);
  }
}

export function countNgrams(sentences: Rows, vocabularySize: number, order: number): NgramCounts {
  const text = markSentences(sentences, (word) => (word >= 0 && word < vocabularySize ? word + FIRST_WORD : UNKNOWN));
  const counter = new NgramCounter(text, vocabularySize + FIRST_WORD, order);
  const { orderStarts, lastSymbol, suffix, firstChild, counts } = counter.found;
  counter.countUnigrams();
  for (let length = 1; length < order; length++) {
    counter.placeByContext(orderStarts[length], orderStarts[length + 1]);
    counter.numberChildren(orderStarts[length], orderStarts[length + 1], length + 1 === order);
  }
  const size = orderStarts[order + 1];
  firstChild[orderStarts[order]] = size;
  return {
    order,
    orderStarts,
    lastSymbol: lastSymbol.subarray(0, size),
    suffix: suffix.subarray(0, size),
    firstChild: firstChild.subarray(0, orderStarts[order] + 1),
    counts: counts.subarray(0, size),
  };
}
