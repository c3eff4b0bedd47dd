import type { Vocabulary } from '../core/vocabulary.js';
import { scanTokens } from '../text/tokenize.js';
import type { LinkedText } from './linked-text.js';
import type { PairScorer, Scores } from './pair-scores.js';
import * as layout from './record.js';
import { PAIR_COUNT, pairRow } from './record.js';

const UNSEEN = 0;
const WORD = 1;
const PUNCTUATION = 2;
const NUMBER = 3;
/** Placeholders, tags and addresses, which a translation must carry over as they are. */
const LITERAL = 4;
const KINDS = 5;

export interface SideWords {
  vocabulary: Vocabulary;
  language: string;
}

/** Sorts the words of one side into kinds as they are met. */
class WordKinds {
  private readonly kinds: Uint8Array;
  /** For a literal or a number, a hash of what must survive translation; else 1. */
  private readonly signatures: Int32Array;

  constructor(
    private readonly side: SideWords,
    private readonly words: Int32Array,
  ) {
    this.kinds = new Uint8Array(side.vocabulary.size);
    this.signatures = new Int32Array(side.vocabulary.size).fill(1);
  }

  /** Adds the signature of each word of a phrase, times `sign`, to the balance of its kind. */
  tally(start: number, length: number, sign: number, balances: Int32Array): void {
    for (let at = start; at < start + length; at++) {
      const word = this.words[at];
      if (this.kinds[word] === UNSEEN) this.classify(word);
      balances[this.kinds[word]] += sign * this.signatures[word];
    }
  }

  private classify(word: number): void {
    const text = this.side.vocabulary.wordOf(word);
    let kind = /[\p{L}\p{N}]/u.test(text) ? WORD : PUNCTUATION;
    scanTokens(text, this.side.language, (start, end, token) => {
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

/**
 * Signs that a pair is an accident of alignment. Tuned weights on small counts do the work of discounting (Foster,
 * Kuhn and Johnson 2006). A pair that drops, adds or changes a literal is barred, and so is one that
 * does that to a number and was seen only once.
 */
export function reliabilityScorer(text: LinkedText, source: SideWords, target: SideWords): PairScorer {
  const sourceKinds = new WordKinds(source, text.source.words);
  const targetKinds = new WordKinds(target, text.target.words);
  const balances = new Int32Array(KINDS);
  return {
    names: ['seen once', 'pair rarity', 'target rarity', 'changed number', 'added punctuation'],
    score(record: Int32Array, scores: Scores, offset: number, stride: number): void {
      for (let pair = 0, at = offset; pair < record[PAIR_COUNT]; pair++, at += stride) {
        const row = pairRow(pair);
        for (let kind = 0; kind < KINDS; kind++) balances[kind] = 0;
        sourceKinds.tally(record[row + layout.SOURCE_POSITION], record[layout.SOURCE_LENGTH], -1, balances);
        targetKinds.tally(record[row + layout.TARGET_POSITION], record[row + layout.TARGET_LENGTH], 1, balances);
        scores[at] = record[row + layout.JOINT_COUNT] === 1 ? 1 : 0;
        scores[at + 1] = 1 / Math.sqrt(record[row + layout.JOINT_COUNT]);
        scores[at + 2] = 1 / Math.sqrt(record[row + layout.TARGET_COUNT]);
        scores[at + 3] = balances[NUMBER] === 0 ? 0 : 1;
        scores[at + 4] = balances[PUNCTUATION];
        const isBarred = balances[LITERAL] !== 0 || (balances[NUMBER] !== 0 && record[row + layout.JOINT_COUNT] === 1);
        if (isBarred) scores[pair * stride] = Number.NEGATIVE_INFINITY;
      }
    },
  };
}
