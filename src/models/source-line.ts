import { Vocabulary, type VocabularyData } from '../core/vocabulary.js';
import type { Preparation } from '../text/preparation.js';
import { type PreparedLine, Preparer } from '../text/prepare.js';
import { withKnownForms } from './known-forms.js';

export interface SideData {
  preparation: Preparation;
  vocabulary: VocabularyData;
}

export interface SourceLine extends Pick<PreparedLine, 'tokens' | 'spans'> {
  text: string;
  /** Source word ids; an unknown word with no known form is negative. */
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
  private readonly preparation: Preparation;

  constructor({ preparation, vocabulary }: SideData) {
    this.preparer = new Preparer(preparation);
    this.vocabulary = new Vocabulary(vocabulary);
    this.preparation = preparation;
  }

  read(text: string): SourceLine {
    const { tokens, surface, spans } = this.preparer.prepare(text);
    const { preparation, vocabulary } = this;
    const ids = Int32Array.from(tokens, (token) => vocabulary.idOf(token));
    const words =
      preparation.side === 'source' && !preparation.tokenized
        ? withKnownForms(ids, tokens, vocabulary, preparation)
        : ids;
    const walls = preparation.tokenized ? [] : [...tokens.keys()].filter((at) => WALL.test(tokens[at]));
    return { text, tokens, spans, words, copies: surface, walls };
  }
}

export const joinWords = (lines: SourceLine[]): Int32Array => Int32Array.from(lines.flatMap(({ words }) => [...words]));
