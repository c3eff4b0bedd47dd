import { hashPair, powerOfTwoAbove, sharedArray, withRoom } from '../../../core/arrays.js';
import { type Rows, rowCount } from '../../../core/rows.js';
import { BEGIN, type NgramData, ROOT } from '../ngram-data.js';
import { NgramModel } from '../ngram-model.js';
import type { Neighbour } from './sentence-index.js';

/** The longest n-gram counted in the translations of similar sentences. */
export const NEIGHBOUR_ORDER = 5;

/**
 * Each sentence as the background n-grams that end at its words and at its end.
 * A sentence that the background did not learn from gets an empty row.
 */
export function sentencesAsNgrams(sentences: Rows, background: NgramData): Rows {
  const { order, orderStarts, suffix } = background;
  const count = rowCount(sentences);
  const values = sharedArray(Int32Array, sentences.starts[count] + count);
  const starts = sharedArray(Int32Array, count + 1);
  const model = new NgramModel(background);
  const limit = orderStarts[Math.min(NEIGHBOUR_ORDER, order) + 1];
  for (let sentence = 0; sentence < count; sentence++) {
    const start = sentences.starts[sentence];
    const words = sentences.starts[sentence + 1] - start;
    let at = 0;
    for (let state = model.beginState; at <= words; at++, state = model.nextState) {
      if (at < words) model.score(state, sentences.values[start + at]);
      else model.scoreEnd(state);
      let ngram = model.match;
      if (ngram < orderStarts[Math.min(at + 2, order)]) break;
      while (ngram >= limit) ngram = suffix[ngram];
      values[starts[sentence] + at] = ngram;
    }
    starts[sentence + 1] = starts[sentence] + (at > words ? at : 0);
  }
  return { values: values.subarray(0, starts[count]), starts };
}

/** Counts of background n-grams in the translations of similar sentences, each weighted by its squared similarity. */
export class NeighbourCounts {
  /** Open-addressed pairs of n-gram + 1 and count. */
  private keys: Int32Array = new Int32Array(2);
  private counts: Float32Array = new Float32Array(this.keys.buffer);
  private mask = 0;
  private endings: Int32Array = new Int32Array(1024);

  constructor(
    private readonly sentences: Rows,
    private readonly background: NgramData,
  ) {}

  /** Replaces the earlier counts. */
  count(neighbours: Neighbour[]): void {
    const { starts } = this.sentences;
    const words = neighbours.reduce((sum, { sentence }) => sum + starts[sentence + 1] - starts[sentence], 0);
    const longest = Math.min(NEIGHBOUR_ORDER, this.background.order);
    this.clear(Math.min(words * longest, this.background.suffix.length) + 2);
    const endings = this.listEndings(neighbours, words, longest);
    let first = 0;
    for (const { sentence, similarity } of neighbours) {
      const weight = similarity * similarity;
      const end = first + starts[sentence + 1] - starts[sentence];
      this.add(BEGIN, weight);
      this.add(ROOT, weight * (end - first));
      for (; first < end; first++) {
        for (let at = first; at < words * longest && endings[at] !== ROOT; at += words) this.add(endings[at], weight);
      }
    }
  }

  /** Also how often the n-gram is a context, since a word or the end follows it each time. */
  countOf(ngram: number): number {
    return this.counts[this.slotOf(ngram) + 1];
  }

  private clear(room: number): void {
    const length = 2 * powerOfTwoAbove(room * 1.25);
    if (length > this.keys.length) {
      this.keys = new Int32Array(length);
      this.counts = new Float32Array(this.keys.buffer);
    } else this.keys.fill(0, 0, length);
    this.mask = length - 2;
  }

  /** The n-gram at each word, then the suffix of each, and so on. In this order no read waits for the one before. */
  private listEndings(neighbours: Neighbour[], words: number, longest: number): Int32Array {
    const { values, starts } = this.sentences;
    const { suffix } = this.background;
    this.endings = withRoom(this.endings, words * longest);
    const { endings } = this;
    let used = 0;
    for (const { sentence } of neighbours) {
      for (let at = starts[sentence]; at < starts[sentence + 1]; at++) endings[used++] = values[at];
    }
    for (; used < words * longest; used++) endings[used] = suffix[endings[used - words]];
    return endings;
  }

  private add(ngram: number, weight: number): void {
    const slot = this.slotOf(ngram);
    this.keys[slot] = ngram + 1;
    this.counts[slot + 1] += weight;
  }

  private slotOf(ngram: number): number {
    const { keys, mask } = this;
    let slot = hashPair(ngram, 0) & mask;
    while (keys[slot] !== 0 && keys[slot] !== ngram + 1) slot = (slot + 2) & mask;
    return slot;
  }
}
