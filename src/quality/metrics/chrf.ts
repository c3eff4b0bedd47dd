import { Vocabulary } from '../../core/vocabulary.js';
import { caseSignature, foldedIf, type Metric, type SegmentCounter } from './metric.js';
import { ngramCount, ReferenceNgrams } from './reference-ngrams.js';
import { encodeCharacters } from './tokenizers/encoder.js';
import { scannerFor } from './tokenizers/tokenize.js';

export const CHARACTER_ORDER = 6;
const BETA_SQUARED = 4;
const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/;

/** Statistics are the matches of each order, then its hypothesis n-grams, then its reference n-grams. */
export function chrfFromStatistics(statistics: ArrayLike<number>): number {
  const orders = statistics.length / 3;
  let precision = 0;
  let recall = 0;
  let present = 0;
  for (let offset = 0; offset < orders; offset++) {
    if (statistics[orders + offset] === 0) continue;
    precision += statistics[offset] / statistics[orders + offset];
    recall += statistics[offset] / statistics[2 * orders + offset];
    present++;
  }
  if (precision === 0) return 0;
  precision /= present;
  recall /= present;
  return 100 * (((1 + BETA_SQUARED) * precision * recall) / (BETA_SQUARED * precision + recall));
}

/** Fills in the n-gram totals of `orders` orders, the first of which has its matches at `statistics[at]`. */
export function writeChrfLengths(
  hypothesis: number,
  reference: number,
  orders: number,
  statistics: Float64Array,
  at: number,
): void {
  const stride = statistics.length / 3;
  for (let order = 1; order <= orders; order++) {
    // An order that the reference lacks does not count against the hypothesis.
    statistics[stride + at + order - 1] = reference < order ? 0 : ngramCount(hypothesis, order);
    statistics[2 * stride + at + order - 1] = ngramCount(reference, order);
  }
}

/** A word sheds one punctuation mark: its last character, or else its first. */
function encodeWords(line: string, vocabulary: Vocabulary): Int32Array {
  const ids: number[] = [];
  for (const word of scannerFor('none').tokens(line)) {
    const last = word.length - 1;
    const cut = ASCII_PUNCTUATION.test(word[last]) ? last : Number(ASCII_PUNCTUATION.test(word[0]));
    if (cut > 0) ids.push(vocabulary.add(word, 0, cut));
    ids.push(vocabulary.add(word, cut));
  }
  return Int32Array.from(ids);
}

/** Character n-grams or word n-grams of one reference. */
class Level {
  private readonly ngrams: ReferenceNgrams;
  private length = 0;

  constructor(
    private readonly orders: number,
    private readonly at: number,
  ) {
    this.ngrams = new ReferenceNgrams(orders);
  }

  load(reference: Int32Array): void {
    this.length = reference.length;
    this.ngrams.load([reference]);
  }

  count(hypothesis: Int32Array, statistics: Float64Array): void {
    this.ngrams.match(hypothesis, statistics, this.at);
    writeChrfLengths(hypothesis.length, this.length, this.orders, statistics, this.at);
  }
}

/** chrF with `wordOrder` orders of word n-grams: none for chrF, and two for chrF++. */
export function chrfMetric(wordOrder: number): Metric {
  const size = 3 * (CHARACTER_ORDER + wordOrder);
  return {
    size,
    signature: ({ letterCase }) =>
      `${caseSignature(letterCase === 'lower')}|eff:yes|nc:${CHARACTER_ORDER}|nw:${wordOrder}|space:no`,
    counter({ letterCase }, corpus): SegmentCounter {
      const vocabulary = new Vocabulary();
      const levels = corpus.map(() => [new Level(CHARACTER_ORDER, 0), new Level(wordOrder, CHARACTER_ORDER)]);
      const statistics = new Float64Array(size);
      const encode = (line: string): Int32Array[] => {
        const text = foldedIf(letterCase === 'lower', line);
        return wordOrder > 0 ? [encodeCharacters(text), encodeWords(text, vocabulary)] : [encodeCharacters(text)];
      };
      let referenceCount = 0;
      const count = (hypothesis: string, out: Float64Array, at: number): void => {
        const encoded = encode(hypothesis);
        let best = -1;
        for (let index = 0; index < referenceCount; index++) {
          for (let level = 0; level < encoded.length; level++) levels[index][level].count(encoded[level], statistics);
          const score = chrfFromStatistics(statistics);
          if (score > best) out.set(statistics, at);
          best = Math.max(best, score);
        }
      };
      return (references) => {
        referenceCount = references.length;
        for (const [index, reference] of references.entries()) {
          for (const [level, tokens] of encode(reference).entries()) levels[index][level].load(tokens);
        }
        return count;
      };
    },
    score: chrfFromStatistics,
  };
}
