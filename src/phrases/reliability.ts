import type { Vocabulary } from '../core/vocabulary.js';
import { scanTokens } from '../text/tokenize.js';
import { UNLINKED } from './linked-text.js';
import type { PairScorer, Scores } from './pair-scores.js';
import type { PhraseIndexData } from './phrase-index.js';
import * as layout from './record.js';
import { PAIR_COUNT, pairRow } from './record.js';

const UNSEEN = 0;
const FUNCTION_WORD = 1;
const CONTENT_WORD = 2;
const PUNCTUATION = 3;
/** Placeholders, tags and addresses, which a translation must carry over as they are. */
const LITERAL = 4;
const NUMBER = 5;

/** The most frequent words of a corpus are taken for function words: each makes up at least this share of it. */
const FUNCTION_WORD_SHARE = 1 / 1500;

/** Sorts the words of one side into kinds as they are met. */
class WordKinds {
  private readonly kinds: Uint8Array;
  /** For a literal or a number, a hash of what must survive translation. */
  readonly signatures: Int32Array;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly language: string,
    private readonly isFrequent: (word: number) => boolean,
  ) {
    this.kinds = new Uint8Array(vocabulary.size);
    this.signatures = new Int32Array(vocabulary.size);
  }

  of(word: number): number {
    if (this.kinds[word] === UNSEEN) this.kinds[word] = this.classify(word);
    return this.kinds[word];
  }

  private classify(word: number): number {
    const text = this.vocabulary.wordOf(word);
    let kind = /[\p{L}\p{N}]/u.test(text) ? (this.isFrequent(word) ? FUNCTION_WORD : CONTENT_WORD) : PUNCTUATION;
    scanTokens(text, this.language, (start, end, token) => {
      if (end - start < text.length) return;
      if (token === 'placeholder' || token === 'address') kind = LITERAL;
      if (token === 'number') kind = NUMBER;
    });
    // Languages group digits in different ways.
    for (const character of kind === NUMBER ? text.replace(/\D/g, '') : text) {
      this.signatures[word] = Math.imul(this.signatures[word] + (character.codePointAt(0) as number), 0x9e3779b1);
    }
    return kind;
  }
}

export interface SideWords {
  vocabulary: Vocabulary;
  language: string;
}

/**
 * Signs that a pair is an accident of alignment. Tuned weights on the small counts do the work of discounting
 * (Foster, Kuhn and Johnson 2006). A pair that drops, adds or changes a literal is barred.
 */
export function reliabilityScorer(index: PhraseIndexData, source: SideWords, target: SideWords): PairScorer {
  const { text, suffixArray, targetFrequencies } = index;
  const { wordStarts } = suffixArray;
  const least = suffixArray.suffixes.length * FUNCTION_WORD_SHARE;
  const sourceKinds = new WordKinds(
    source.vocabulary,
    source.language,
    (word) => wordStarts[word + 1] - wordStarts[word] > least,
  );
  const targetKinds = new WordKinds(target.vocabulary, target.language, (word) => targetFrequencies[word] > least);
  const names = [
    'once',
    'twice',
    'rarity',
    'source rarity',
    'target rarity',
    'dropped function',
    'dropped content',
    'dropped punct',
    'added function',
    'added content',
    'added punct',
    'numbers',
    'punct diff',
    'content words',
    'single',
  ];
  return {
    names,
    score(record: Int32Array, scores: Scores, offset: number, stride: number): void {
      for (let pair = 0, at = offset; pair < record[PAIR_COUNT]; pair++, at += stride) {
        const row = pairRow(pair);
        const count = record[row + layout.JOINT_COUNT];
        for (let score = 0; score < names.length; score++) scores[at + score] = 0;
        scores[at] = count === 1 ? 1 : 0;
        scores[at + 1] = count === 2 ? 1 : 0;
        scores[at + 2] = 1 / Math.sqrt(count);
        scores[at + 3] = 1 / Math.sqrt(record[layout.SOURCE_COUNT]);
        scores[at + 4] = 1 / Math.sqrt(record[row + layout.TARGET_COUNT]);
        let literals = 0;
        let numbers = 0;
        let marks = 0;
        const sourceStart = record[row + layout.SOURCE_POSITION];
        for (let position = sourceStart; position < sourceStart + record[layout.SOURCE_LENGTH]; position++) {
          const word = text.source.words[position];
          const kind = sourceKinds.of(word);
          if (kind === LITERAL) literals += sourceKinds.signatures[word];
          else if (kind === NUMBER) numbers += sourceKinds.signatures[word];
          else if (text.linkStarts[position] === text.linkStarts[position + 1]) scores[at + 4 + kind]++;
          if (kind === PUNCTUATION) marks++;
        }
        const targetStart = record[row + layout.TARGET_POSITION];
        for (let position = targetStart; position < targetStart + record[row + layout.TARGET_LENGTH]; position++) {
          const word = text.target.words[position];
          const kind = targetKinds.of(word);
          if (kind === LITERAL) literals -= targetKinds.signatures[word];
          else if (kind === NUMBER) numbers -= targetKinds.signatures[word];
          else if (text.firstSource[position] === UNLINKED) scores[at + 7 + kind]++;
          if (kind === PUNCTUATION) marks--;
          if (kind === CONTENT_WORD) scores[at + 13]++;
        }
        scores[at + 11] = numbers === 0 ? 0 : 1;
        scores[at + 12] = marks;
        scores[at + 14] = record[layout.SOURCE_LENGTH] === 1 ? 1 : 0;
        if (literals !== 0) scores[pair * stride] = Number.NEGATIVE_INFINITY;
      }
    },
  };
}
