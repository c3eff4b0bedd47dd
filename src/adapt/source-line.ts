import { Vocabulary } from '../core/vocabulary.js';
import type { Sentence } from '../decode/spans.js';
import { type PreparedLine, Preparer } from '../text/prepare.js';
import type { SideData } from './system.js';

export interface SourceLine extends Omit<Sentence, 'forced'>, Pick<PreparedLine, 'tokens' | 'spans'> {
  text: string;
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
