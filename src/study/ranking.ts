import { hashPair, powerOfTwoAbove } from '../core/arrays.js';
import { type Rows, rowAt } from '../core/rows.js';
import { MaxHeap } from '../decode/heap.js';

/** Beyond this many words, length alone earns a sentence nothing. */
const FULL_LENGTH = 40;
/** A value that has fallen by less than this counts as unchanged, which saves most of the rescoring. */
const SLACK = 0.02;
const MOST_SLOTS = 2 ** 27;
const MOST_COUNTED = 0xffff;
const NO_WORD = -1;
const SENTENCE_START = -2;
/** More than any difference of values. */
const REPEAT_PENALTY = 1e4;

/** Sends each copy of a pair, except the best one, to the end of the ranking. */
export function demoteRepeats(source: Rows, target: Rows, likeness: Float64Array): void {
  const keys = likeness.map((_, sentence) => {
    const hashFrom = (seed: number): number =>
      rowAt(target, sentence).reduce(hashPair, hashPair(rowAt(source, sentence).reduce(hashPair, seed), NO_WORD));
    // 53 bits: all that a double holds.
    return hashFrom(1) * 2 ** 21 + (hashFrom(2) >>> 11);
  });
  const order = Int32Array.from(keys.keys()).sort(
    (one, other) => keys[one] - keys[other] || likeness[other] - likeness[one],
  );
  for (let at = 1; at < order.length; at++)
    if (keys[order[at]] === keys[order[at - 1]]) likeness[order[at]] -= REPEAT_PENALTY;
}

/** Counts the words and word pairs of the sentences taken so far, in hashed slots. */
class Coverage {
  private readonly counts: Uint16Array;

  constructor(private readonly sentences: Rows) {
    this.counts = new Uint16Array(powerOfTwoAbove(Math.min(4 * sentences.values.length, MOST_SLOTS)));
  }

  /** What a sentence would add: each word and word pair is worth less the more often it was taken. */
  novelty(sentence: number): number {
    const { values, starts } = this.sentences;
    const { counts } = this;
    let sum = Number.EPSILON;
    for (let at = starts[sentence], before = SENTENCE_START; at < starts[sentence + 1]; before = values[at++]) {
      const word = 1 + counts[this.slotOf(NO_WORD, values[at])];
      const pair = 1 + counts[this.slotOf(before, values[at])];
      sum += 1 / (word * word) + 1 / (pair * pair);
    }
    return sum / Math.max(1, (starts[sentence + 1] - starts[sentence]) / FULL_LENGTH);
  }

  take(sentence: number): void {
    let before = SENTENCE_START;
    for (const word of rowAt(this.sentences, sentence)) {
      for (const slot of [this.slotOf(NO_WORD, word), this.slotOf(before, word)]) {
        if (this.counts[slot] < MOST_COUNTED) this.counts[slot]++;
      }
      before = word;
    }
  }

  private slotOf(before: number, word: number): number {
    return hashPair(before, word) & (this.counts.length - 1);
  }
}

/** Takes sentences one by one, each time the best by its likeness plus the weighted logarithm of its novelty. */
export function rankSentences(
  sentences: Rows,
  likeness: Float64Array,
  count: number,
  noveltyWeight: number,
): Int32Array {
  const coverage = new Coverage(sentences);
  const worth = (sentence: number): number => likeness[sentence] + noveltyWeight * Math.log(coverage.novelty(sentence));
  const heap = new MaxHeap();
  for (let sentence = 0; sentence < likeness.length; sentence++) heap.push(worth(sentence), sentence);
  const ranked = new Int32Array(Math.min(count, likeness.length));
  // A value can only fall, so the top sentence is the best as soon as its own is up to date.
  for (let taken = 0; taken < ranked.length; ) {
    const sentence = heap.topItem;
    const value = worth(sentence);
    if (value < heap.topPriority - SLACK) heap.replaceTop(value, sentence);
    else {
      heap.pop();
      coverage.take(sentence);
      ranked[taken++] = sentence;
    }
  }
  return ranked;
}
