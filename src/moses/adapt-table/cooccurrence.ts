import { rowCount } from '../../core/rows.js';
import { DOCUMENTS_END, DOCUMENTS_START, PAIR_COUNT, pairRow } from '../../models/phrases/record.js';
import {
  buildSuffixArray,
  MAX_PHRASE_LENGTH,
  PhraseFinder,
  type PhraseRange,
  type Text,
  textOf,
} from '../../models/phrases/suffix-array.js';
import type { AtomCorpus, AtomSide } from './atom-corpus.js';

/** Enough occurrences for a steady mean vector. */
const MOST_FOUND = 100;
const MOST_PROBES = 5000;
const LIST_START = pairRow(1);
const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;

const commonDivisor = (one: number, other: number): number => (other === 0 ? one : commonDivisor(other, one % other));

/** A step that visits each of `count` places once, and spreads any first few of them evenly. */
function spreadingStep(count: number): number {
  let step = Math.ceil(count * GOLDEN_SECTION);
  while (commonDivisor(step, count) !== 1) step++;
  return step;
}

class SideIndex {
  readonly finder: PhraseFinder;
  readonly suffixes: Int32Array;
  readonly sentenceAt: Int32Array;
  private readonly text: Text;

  constructor({ sentences, vocabulary }: AtomSide) {
    const all = new Int32Array(rowCount(sentences)).map((_, sentence) => sentence);
    this.text = textOf(sentences, all);
    const suffixArray = buildSuffixArray(this.text, vocabulary.size);
    this.suffixes = suffixArray.suffixes;
    this.finder = new PhraseFinder(this.text.words, suffixArray);
    this.sentenceAt = new Int32Array(this.text.words.length);
    for (const sentence of all)
      this.sentenceAt.fill(sentence, this.text.starts[sentence], this.text.starts[sentence + 1]);
  }

  /** The places where the phrase may start: the suffix array knows only its first few atoms. */
  rangeOf(phrase: number[]): PhraseRange | undefined {
    if (phrase.length === 0 || phrase.includes(-1)) return undefined;
    let range: PhraseRange | undefined = this.finder.root;
    for (let at = 0; range && at < Math.min(phrase.length, MAX_PHRASE_LENGTH); at++) {
      range = this.finder.extend(range, phrase[at]);
    }
    return range;
  }

  matches(phrase: number[], position: number): boolean {
    const { words } = this.text;
    for (let at = 0; at < phrase.length; at++) if (words[position + at] !== phrase[at]) return false;
    return true;
  }

  holds(phrase: number[], sentence: number): boolean {
    const { words, starts } = this.text;
    const first = phrase[0];
    for (let at = starts[sentence], end = starts[sentence + 1] - phrase.length; at < end; at++) {
      if (words[at] === first && this.matches(phrase, at)) return true;
    }
    return false;
  }
}

/** Finds the documents in which two phrases stand on the two sides of a sentence pair, with bounded work. */
export class PairFinder {
  /** One pair in the layout of the phrase index, holding the documents of the last search. */
  readonly record: Int32Array = new Int32Array(LIST_START + MOST_FOUND);
  private readonly source: SideIndex;
  private readonly target: SideIndex;
  private readonly documentOfSentence: Int32Array;

  constructor({ source, target, documentStarts }: AtomCorpus) {
    this.source = new SideIndex(source);
    this.target = new SideIndex(target);
    this.documentOfSentence = new Int32Array(rowCount(source.sentences));
    for (let document = 1; document < documentStarts.length; document++) {
      this.documentOfSentence.fill(document - 1, documentStarts[document - 1], documentStarts[document]);
    }
    this.record[PAIR_COUNT] = 1;
    this.record[pairRow(0) + DOCUMENTS_START] = LIST_START;
  }

  /** Whether the pair was found. It walks the occurrences of the rarer phrase. */
  findPair(sourcePhrase: number[], targetPhrase: number[]): boolean {
    const { source, target } = this;
    const sourceRange = source.rangeOf(sourcePhrase);
    const targetRange = sourceRange && target.rangeOf(targetPhrase);
    if (!sourceRange || !targetRange) return false;
    return sourceRange.end - sourceRange.first <= targetRange.end - targetRange.first
      ? this.walk(source, sourceRange, sourcePhrase, target, targetPhrase)
      : this.walk(target, targetRange, targetPhrase, source, sourcePhrase);
  }

  /** Whether a source phrase starts at `start`. The record then holds the documents of the longest one. */
  findLongestSource(words: Int32Array, start: number): boolean {
    const range = this.source.finder.phrasesAt(words, start).at(-1);
    return range !== undefined && this.walk(this.source, range, []);
  }

  /** Makes the record that of a pair seen once, in `document`. */
  assume(document: number): void {
    this.record[LIST_START] = document;
    this.record[pairRow(0) + DOCUMENTS_END] = LIST_START + 1;
  }

  private walk(
    side: SideIndex,
    range: PhraseRange,
    phrase: number[],
    other?: SideIndex,
    otherPhrase: number[] = [],
  ): boolean {
    const { record } = this;
    const count = range.end - range.first;
    const step = count > MOST_FOUND ? spreadingStep(count) : 1;
    let end = LIST_START;
    for (let probes = Math.min(count, MOST_PROBES), at = 0; probes > 0 && end < record.length; probes--) {
      const position = side.suffixes[range.first + at];
      at = (at + step) % count;
      const sentence = side.sentenceAt[position];
      if (phrase.length > range.length && !side.matches(phrase, position)) continue;
      if (!other || other.holds(otherPhrase, sentence)) record[end++] = this.documentOfSentence[sentence];
    }
    record[pairRow(0) + DOCUMENTS_END] = end;
    return end > LIST_START;
  }
}
