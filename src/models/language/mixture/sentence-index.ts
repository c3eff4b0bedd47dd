import { hashPair, lowerBound, powerOfTwoAbove, sharedArray, sharedCopy } from '../../../core/arrays.js';
import { type Rows, rowAt, rowCount, startsOf } from '../../../core/rows.js';
import { countNgrams } from '../count.js';
import { BEGIN, END, FIRST_WORD, UNKNOWN } from '../ngram-data.js';

/** A pair counts for less than a word, since its words count too. */
const PAIR_WEIGHT = 0.7;
/** Index entries read for one sentence. */
const MOST_VISITS = 2000;

/** The source sentences that hold each word and each pair of neighbouring words. */
export interface SentenceIndex {
  /** By symbol: the pairs that begin with it are `firstPair[symbol] … firstPair[symbol + 1]`. */
  firstPair: Int32Array;
  /** By pair, ascending among pairs with the same first symbol. */
  secondSymbol: Int32Array;
  /** By pair, where its sentences start in `sentences`. A word's are those of all the pairs that it begins. */
  firstSentence: Int32Array;
  sentences: Int32Array;
  /** By sentence: one over the root of its terms' total weight. */
  scales: Float32Array;
}

export interface Neighbour {
  sentence: number;
  /** A cosine, from 0 to 1. */
  similarity: number;
}

function symbolAt({ firstPair }: SentenceIndex, words: Int32Array, at: number): number {
  if (at === words.length) return END;
  return words[at] >= 0 && words[at] + FIRST_WORD < firstPair.length - 1 ? words[at] + FIRST_WORD : UNKNOWN;
}

function findPair({ firstPair, secondSymbol }: SentenceIndex, first: number, second: number): number {
  const pair = lowerBound(secondSymbol, second, firstPair[first], firstPair[first + 1]);
  return pair < firstPair[first + 1] && secondSymbol[pair] === second ? pair : -1;
}

/** Rare terms say more. */
const termWeight = (occurrences: number, sentences: number): number => Math.log(1 + sentences / occurrences) ** 2;

/** Only the sentences that `isUsable` accepts are ever found. */
export function indexSentences(
  source: Rows,
  vocabularySize: number,
  isUsable: (sentence: number) => boolean,
): SentenceIndex {
  const count = rowCount(source);
  const { orderStarts, firstChild, lastSymbol, counts } = countNgrams(source, vocabularySize, 2);
  const symbols = orderStarts[2];
  const pairs = lastSymbol.length - symbols;
  const firstSentence = startsOf(counts.subarray(symbols, symbols + pairs));
  const index = {
    firstPair: sharedCopy(firstChild.map((child) => Math.max(0, child - symbols))),
    secondSymbol: sharedCopy(lastSymbol.subarray(symbols)),
    firstSentence,
    sentences: sharedArray(Int32Array, firstSentence[pairs]),
    scales: sharedArray(Float32Array, count),
  };
  const weights = new Float32Array(counts.length);
  for (let term = FIRST_WORD; term < counts.length; term++)
    weights[term] = termWeight(counts[term], count) * (term >= symbols ? PAIR_WEIGHT : 1);
  const cursors = firstSentence.slice();
  for (let sentence = 0; sentence < count; sentence++) {
    const words = rowAt(source, sentence);
    let total = 0;
    for (let at = 0, previous = BEGIN; at <= words.length; at++) {
      const symbol = symbolAt(index, words, at);
      const pair = findPair(index, previous, symbol);
      index.sentences[cursors[pair]++] = sentence;
      total += weights[symbol] + weights[symbols + pair];
      previous = symbol;
    }
    index.scales[sentence] = isUsable(sentence) ? 1 / Math.sqrt(total) : 0;
  }
  return index;
}

/** A word or pair of the query: its sentences are `start … end`. */
interface Term {
  start: number;
  end: number;
  weight: number;
}

/** Finds the training sentences most like a new one, in time that does not grow with the corpus. */
export class SentenceFinder {
  private readonly candidates: Int32Array = new Int32Array(MOST_VISITS);
  /** By candidate. */
  private readonly overlaps: Float64Array = new Float64Array(MOST_VISITS);
  /** Open-addressed table of candidate + 1. Unlike an array over all sentences, it stays in the cache. */
  private readonly slots: Uint16Array = new Uint16Array(powerOfTwoAbove(4 * MOST_VISITS));

  constructor(private readonly index: SentenceIndex) {}

  /** The closest sentences, closest first. */
  neighboursOf(words: Int32Array, most: number): Neighbour[] {
    const { overlaps, candidates } = this;
    const { scales } = this.index;
    const { terms, totalWeight } = this.termsOf(words);
    const found = this.gatherOverlaps(terms);
    const scale = 1 / Math.sqrt(totalWeight);
    for (let at = 0; at < found; at++) overlaps[at] *= scales[candidates[at]] * scale;
    const closest: Neighbour[] = [];
    let threshold = 0;
    for (let at = 0; at < found; at++) {
      const similarity = overlaps[at];
      if (similarity <= threshold) continue;
      let place = Math.min(closest.length, most - 1);
      for (; place > 0 && closest[place - 1].similarity < similarity; place--) closest[place] = closest[place - 1];
      closest[place] = { sentence: candidates[at], similarity };
      if (closest.length === most) threshold = closest[most - 1].similarity;
    }
    return closest;
  }

  /** The distinct terms that the corpus holds, rarest first. */
  private termsOf(words: Int32Array): { terms: Term[]; totalWeight: number } {
    const { firstPair, firstSentence, scales } = this.index;
    const terms: Term[] = [];
    let totalWeight = 0;
    const addTerm = (start: number, end: number, factor: number): void => {
      const weight = factor * termWeight(Math.max(1, end - start), scales.length);
      totalWeight += weight;
      if (end > start) terms.push({ start, end, weight });
    };
    for (let at = 0, previous = BEGIN; at <= words.length; at++) {
      const symbol = symbolAt(this.index, words, at);
      if (symbol !== END) addTerm(firstSentence[firstPair[symbol]], firstSentence[firstPair[symbol + 1]], 1);
      const pair = findPair(this.index, previous, symbol);
      if (pair < 0) addTerm(0, 0, PAIR_WEIGHT);
      else addTerm(firstSentence[pair], firstSentence[pair + 1], PAIR_WEIGHT);
      previous = symbol;
    }
    terms.sort(
      (first, second) =>
        first.end - first.start - (second.end - second.start) ||
        first.start - second.start ||
        first.weight - second.weight,
    );
    const isRepeat = ({ start, end, weight }: Term, at: number): boolean =>
      at > 0 && start === terms[at - 1].start && end === terms[at - 1].end && weight === terms[at - 1].weight;
    return { terms: terms.filter((term, at) => !isRepeat(term, at)), totalWeight };
  }

  /** Adds each term's weight to its sentences until the budget is spent, and returns how many were touched. */
  private gatherOverlaps(terms: Term[]): number {
    const { overlaps, candidates, slots } = this;
    const { sentences } = this.index;
    const mask = slots.length - 1;
    slots.fill(0);
    let budget = MOST_VISITS;
    let found = 0;
    for (const { start, end, weight } of terms) {
      const stop = Math.min(end, start + budget);
      budget -= stop - start;
      for (let at = start, previous = -1; at < stop; at++) {
        const sentence = sentences[at];
        if (sentence === previous) continue;
        previous = sentence;
        let slot = hashPair(sentence, 0) & mask;
        while (slots[slot] !== 0 && candidates[slots[slot] - 1] !== sentence) slot = (slot + 1) & mask;
        if (slots[slot] !== 0) overlaps[slots[slot] - 1] += weight;
        else {
          candidates[found] = sentence;
          overlaps[found] = weight;
          slots[slot] = ++found;
        }
      }
    }
    return found;
  }
}
