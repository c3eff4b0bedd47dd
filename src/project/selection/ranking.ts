import { hashPair, powerOfTwoAbove } from '../../core/arrays.js';
import { MaxHeap } from '../../core/heap.js';
import { type Rows, rowAt, rowCount } from '../../core/rows.js';

/** Beyond this many words, length alone earns a sentence nothing. */
const FULL_LENGTH = 40;
/** A value that has fallen by less than this counts as unchanged, which saves most of the rescoring. */
const SLACK = 0.02;
const MOST_SLOTS = 2 ** 27;
const MOST_COUNTED = 0xffff;
const NO_WORD = -1;
const SENTENCE_START = -2;

/** The pairs that equal an earlier one, token for token. */
export function findRepeats(source: Rows, target: Rows): Int32Array {
  const keys = new Float64Array(rowCount(source)).map((_, sentence) => {
    const hashFrom = (seed: number): number =>
      rowAt(target, sentence).reduce(hashPair, hashPair(rowAt(source, sentence).reduce(hashPair, seed), NO_WORD));
    // 53 bits: all that a double holds.
    return hashFrom(1) * 2 ** 21 + (hashFrom(2) >>> 11);
  });
  const order = Int32Array.from(keys.keys()).sort((one, other) => keys[one] - keys[other] || one - other);
  return order.filter((sentence, at) => at > 0 && keys[sentence] === keys[order[at - 1]]);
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

/** A part of the text to resemble. */
export interface Claimant {
  /** Of each training sentence to this part. */
  likeness: Float64Array;
  /** The parts get sentences in proportion to this. */
  lines: number;
}

/** The parts take turns. Each takes its best free sentence, by likeness plus the weighted logarithm of its novelty. */
export function rankSentences(sentences: Rows, parts: Claimant[], count: number, noveltyWeight: number): Int32Array {
  const coverage = new Coverage(sentences);
  const bonusOf = (sentence: number): number => noveltyWeight * Math.log(coverage.novelty(sentence));
  const isTaken = new Uint8Array(rowCount(sentences));
  const queues = parts.map((part) => ({ ...part, heap: new MaxHeap(), turns: 0 }));
  for (let sentence = 0; sentence < isTaken.length; sentence++) {
    const bonus = bonusOf(sentence);
    for (const { heap, likeness } of queues) heap.push(likeness[sentence] + bonus, sentence);
  }
  // A value can only fall, so the top sentence is the best as soon as its own is up to date.
  const bestOf = ({ heap, likeness }: (typeof queues)[number]): number => {
    for (;;) {
      while (isTaken[heap.topItem]) heap.pop();
      const value = likeness[heap.topItem] + bonusOf(heap.topItem);
      if (value >= heap.topPriority - SLACK) return heap.topItem;
      heap.replaceTop(value, heap.topItem);
    }
  };
  return new Int32Array(Math.min(count, isTaken.length)).map(() => {
    const next = queues.reduce((one, other) =>
      (other.turns + 1) / other.lines < (one.turns + 1) / one.lines ? other : one,
    );
    const sentence = bestOf(next);
    next.turns++;
    isTaken[sentence] = 1;
    coverage.take(sentence);
    return sentence;
  });
}
