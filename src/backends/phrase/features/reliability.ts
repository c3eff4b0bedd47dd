import { Vocabulary } from '../../../core/vocabulary.js';
import type { LinkedText } from '../../../models/phrases/linked-text.js';
import type { Scores } from '../../../models/phrases/pair-scores.js';
import * as layout from '../../../models/phrases/record.js';
import { PAIR_COUNT, pairRow } from '../../../models/phrases/record.js';
import type { SideData } from '../../../models/source-line.js';
import { lowerCase } from '../../../text/case.js';
import { stopWordsFor } from '../../../text/stem.js';
import { scanTokens } from '../../../text/tokenize.js';
import type { Sides } from '../system.js';
import type { FeatureScorer, PairFeature } from './feature.js';

const UNSEEN = 0;
const PUNCTUATION = 1;
const STOP_WORD = 2;
const WORD = 3;
const NUMBER = 4;
/** Placeholders, tags and addresses, which a translation must carry over as they are. */
const LITERAL = 5;
const KINDS = 6;

/** Sorts the words of one side into kinds as they are met. */
class WordKinds {
  private readonly kinds: Uint8Array;
  /** For a literal or a number, a hash of what must survive translation; else 1. */
  private readonly signatures: Int32Array;
  private readonly vocabulary: Vocabulary;
  private readonly language: string;

  constructor(
    side: SideData,
    private readonly words: Int32Array,
  ) {
    this.vocabulary = new Vocabulary(side.vocabulary);
    this.language = side.preparation.language;
    this.kinds = new Uint8Array(this.vocabulary.size);
    this.signatures = new Int32Array(this.vocabulary.size).fill(1);
  }

  /** Adds the signature of each word of a phrase, times `sign`, to the balance of its kind. */
  tally(start: number, length: number, sign: number, balances: Int32Array): void {
    for (let at = start; at < start + length; at++) {
      const word = this.words[at];
      balances[this.kindAt(at)] += sign * this.signatures[word];
    }
  }

  kindAt(position: number): number {
    const word = this.words[position];
    if (this.kinds[word] === UNSEEN) this.classify(word);
    return this.kinds[word];
  }

  isAllPunctuation(start: number, length: number): boolean {
    for (let at = start; at < start + length; at++) if (this.kindAt(at) !== PUNCTUATION) return false;
    return true;
  }

  private classify(word: number): void {
    const text = this.vocabulary.wordOf(word);
    let kind = /[\p{L}\p{N}]/u.test(text) ? WORD : PUNCTUATION;
    if (kind === WORD && stopWordsFor(this.language).has(lowerCase(text, this.language))) kind = STOP_WORD;
    scanTokens(text, this.language, (start, end, token) => {
      if (end - start < text.length) return;
      if (token === 'placeholder' || token === 'address') kind = LITERAL;
      if (token === 'number') kind = NUMBER;
    });
    this.kinds[word] = kind;
    // Languages group digits in different ways.
    for (const character of kind === LITERAL ? text : kind === NUMBER ? text.replace(/\D/g, '') : '') {
      this.signatures[word] = Math.imul(this.signatures[word] + (character.codePointAt(0) as number), 0x9e3779b1);
    }
  }
}

function reliabilityScorer(text: LinkedText, { source, target }: Sides): FeatureScorer {
  const sourceKinds = new WordKinds(source, text.source.words);
  const targetKinds = new WordKinds(target, text.target.words);
  const { targets } = text;
  const ofSource = new Int32Array(KINDS);
  const balances = new Int32Array(KINDS);
  return {
    score(record: Int32Array, scores: Scores, offset: number, stride: number): void {
      if (record[PAIR_COUNT] === 0) return;
      const sourceLength = record[layout.SOURCE_LENGTH];
      const firstSource = record[pairRow(0) + layout.SOURCE_POSITION];
      for (let kind = 0; kind < KINDS; kind++) ofSource[kind] = 0;
      sourceKinds.tally(firstSource, sourceLength, -1, ofSource);
      for (let pair = 0, at = offset; pair < record[PAIR_COUNT]; pair++, at += stride) {
        const row = pairRow(pair);
        const count = record[row + layout.JOINT_COUNT];
        const sourceStart = record[row + layout.SOURCE_POSITION];
        const targetStart = record[row + layout.TARGET_POSITION];
        const targetLength = record[row + layout.TARGET_LENGTH];
        for (let kind = 0; kind < KINDS; kind++) balances[kind] = ofSource[kind];
        targetKinds.tally(targetStart, targetLength, 1, balances);
        let dropped = 0;
        for (let word = 0; word < sourceLength; word++) {
          if (targets[sourceStart + word] === 0 && sourceKinds.kindAt(firstSource + word) === WORD) dropped++;
        }
        scores[at] = balances[NUMBER] === 0 ? 0 : 1;
        scores[at + 1] = dropped;
        const losesAllWords = balances[WORD] < 0 && targetKinds.isAllPunctuation(targetStart, targetLength);
        if (losesAllWords || balances[LITERAL] !== 0 || (balances[NUMBER] !== 0 && count === 1)) {
          scores[pair * stride] = Number.NEGATIVE_INFINITY;
        }
      }
    },
  };
}

/**
 * Signs that a pair is an accident of alignment. A pair that drops, adds or changes a literal is barred, and so is
 * one that does that to a number and was seen only once, or that turns a content word into mere punctuation.
 */
export const reliability: PairFeature = ({ index }) => ({
  scores: { 'changed number': -1.3, 'dropped word': -1.5 },
  start: (sides) => reliabilityScorer(index.text, sides),
});
