import { Vocabulary, type VocabularyData } from '../core/vocabulary.js';
import type { Preparation } from '../text/preparation.js';
import { type PreparedLine, Preparer } from '../text/prepare.js';

export interface SideData {
  preparation: Preparation;
  vocabulary: VocabularyData;
}

export interface SourceLine extends Pick<PreparedLine, 'tokens' | 'spans'> {
  text: string;
  /** Source word ids; an unknown word is negative. */
  words: Int32Array;
  /** What each word becomes when it is copied. */
  copies: string[];
  /** Nothing is reordered across the words at these positions. */
  walls: number[];
}

/** Inline tags are among them, so that each keeps the words it marks. */
const WALL = /^(?:[.!?:;…。！？؟।]+|[()]|<.+>)$/;

/** Turns a line of text into what the decoder reads. */
export class SourceReader {
  readonly preparer: Preparer;
  private readonly vocabulary: Vocabulary;
  private readonly isTokenized: boolean;

  constructor({ preparation, vocabulary }: SideData) {
    this.preparer = new Preparer(preparation);
    this.vocabulary = new Vocabulary(vocabulary);
    this.isTokenized = preparation.tokenized;
  }

  read(text: string): SourceLine {
    const { tokens, surface, spans } = this.preparer.prepare(text);
    const words = Int32Array.from(tokens, (token) => this.vocabulary.idOf(token));
    const walls = this.isTokenized ? [] : [...tokens.keys()].filter((at) => WALL.test(tokens[at]));
    return { text, tokens, spans, words, copies: surface, walls };
  }
}

export const joinWords = (lines: SourceLine[]): Int32Array => Int32Array.from(lines.flatMap(({ words }) => [...words]));
