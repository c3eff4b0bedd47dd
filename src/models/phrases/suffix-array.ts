import { lowerBound, sharedArray } from '../../core/arrays.js';
import { type Rows, startsOf } from '../../core/rows.js';
import { SuffixSorter } from './suffix-sorter.js';

export const MAX_PHRASE_LENGTH = 7;
export const SENTENCE_END = -1;

/** Sentences end to end, each followed by `SENTENCE_END`, so that no phrase matches across two of them. */
export interface Text {
  words: Int32Array;
  starts: Int32Array;
}

export interface SuffixArray {
  /** Word positions, sorted by the `MAX_PHRASE_LENGTH` words that start there. */
  suffixes: Int32Array;
  /** The suffixes that begin with word `w` are `wordStarts[w] … wordStarts[w + 1]`. */
  wordStarts: Int32Array;
}

/** The occurrences of a phrase: `suffixes[first … end)`. */
export interface PhraseRange {
  first: number;
  end: number;
  length: number;
}

export function textOf(rows: Rows, sentences: Int32Array): Text {
  const starts = startsOf(sentences.map((row) => rows.starts[row + 1] - rows.starts[row] + 1));
  const words = sharedArray(Int32Array, starts[sentences.length] + MAX_PHRASE_LENGTH).fill(SENTENCE_END);
  sentences.forEach((row, at) => {
    for (let from = rows.starts[row], to = starts[at]; from < rows.starts[row + 1]; ) words[to++] = rows.values[from++];
  });
  return { words, starts };
}

/** Sorts by the first word in one sweep of the text, then each word's suffixes on their own, while they are in cache. */
export function buildSuffixArray({ words, starts }: Text, vocabularySize: number): SuffixArray {
  const end = starts[starts.length - 1];
  const wordStarts = sharedArray(Int32Array, vocabularySize + 1);
  for (let position = 0; position < end; position++) wordStarts[words[position] + 1]++;
  wordStarts[SENTENCE_END + 1] = 0;
  const commonest = wordStarts.reduce((most, count) => Math.max(most, count), 0);
  for (let word = 0; word < vocabularySize; word++) wordStarts[word + 1] += wordStarts[word];

  const suffixes = sharedArray(Int32Array, wordStarts[vocabularySize]);
  const next = wordStarts.slice();
  for (let position = 0; position < end; position++) {
    if (words[position] !== SENTENCE_END) suffixes[next[words[position]]++] = position;
  }
  const sorter = new SuffixSorter(words, MAX_PHRASE_LENGTH, commonest);
  for (let word = 0; word < vocabularySize; word++) sorter.sort(suffixes, wordStarts[word], wordStarts[word + 1]);
  return { suffixes, wordStarts };
}

/** A suffix array with its text, for finding phrases. */
export class PhraseFinder {
  private readonly suffixes: Int32Array;
  private readonly wordStarts: Int32Array;

  constructor(
    private readonly words: Int32Array,
    { suffixes, wordStarts }: SuffixArray,
  ) {
    this.suffixes = suffixes;
    this.wordStarts = wordStarts;
  }

  /** The phrase of no words, from which all others are reached. */
  get root(): PhraseRange {
    return { first: 0, end: this.suffixes.length, length: 0 };
  }

  /** `phrase` followed by `word`, if that occurs. */
  extend(phrase: PhraseRange, word: number): PhraseRange | undefined {
    if (word < 0 || word >= this.wordStarts.length - 1 || phrase.length === MAX_PHRASE_LENGTH) return undefined;
    const first =
      phrase.length === 0 ? this.wordStarts[word] : this.firstAtLeast(phrase.length, phrase.first, phrase.end, word);
    const end = phrase.length === 0 ? this.wordStarts[word + 1] : this.endOfRun(phrase, first, word);
    return first < end ? { first, end, length: phrase.length + 1 } : undefined;
  }

  /** The phrases of `words` that begin at `start` and occur, shortest first. */
  phrasesAt(words: Int32Array, start: number): PhraseRange[] {
    const phrases: PhraseRange[] = [];
    for (let phrase: PhraseRange | undefined = this.root, at = start; at < words.length; at++) {
      phrase = this.extend(phrase, words[at]);
      if (!phrase) break;
      phrases.push(phrase);
    }
    return phrases;
  }

  /** Every phrase that is one word longer than `phrase`. */
  extensions(phrase: PhraseRange): PhraseRange[] {
    const longer: PhraseRange[] = [];
    if (phrase.length === MAX_PHRASE_LENGTH) return longer;
    for (let first = phrase.first; first < phrase.end; ) {
      const word = this.words[this.suffixes[first] + phrase.length];
      const end = this.endOfRun(phrase, first + 1, word);
      if (word !== SENTENCE_END) longer.push({ first, end, length: phrase.length + 1 });
      first = end;
    }
    return longer;
  }

  lastWord(phrase: PhraseRange): number {
    return this.words[this.suffixes[phrase.first] + phrase.length - 1];
  }

  /** Most runs are short, so the search widens from their start. */
  private endOfRun({ end, length }: PhraseRange, from: number, word: number): number {
    const { words, suffixes } = this;
    let low = from;
    let high = from;
    for (let step = 1; high < end && words[suffixes[high] + length] === word; step *= 4) {
      low = high + 1;
      high += step;
    }
    return this.firstAtLeast(length, low, Math.min(high, end), word + 1);
  }

  /** The first of the suffixes `from … end` whose word at `offset` is at least `word`. */
  private firstAtLeast(offset: number, from: number, end: number, word: number): number {
    const { words, suffixes } = this;
    let low = from;
    for (let high = end; low < high; ) {
      const middle = (low + high) >>> 1;
      if (words[suffixes[middle] + offset] < word) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** A number that identifies a phrase within one index. */
export const phraseKey = (phrase: PhraseRange): number => phrase.first * (MAX_PHRASE_LENGTH + 1) + phrase.length;

/** The place of `key` in ascending `keys`, or -1. */
export function findKey(keys: Float64Array, key: number): number {
  const place = lowerBound(keys, key);
  return place < keys.length && keys[place] === key ? place : -1;
}
