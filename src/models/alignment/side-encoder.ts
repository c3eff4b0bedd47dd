import { type Rows, RowsBuilder } from '../../core/rows.js';
import { Vocabulary, type VocabularyData } from '../../core/vocabulary.js';
import { scanTokenized, scanTokens, type TokenKind } from '../../text/tokenize.js';

export interface EncodedSide {
  vocabulary: VocabularyData;
  sentences: Rows;
  /** For each token of raw text, the number of the space-separated word that it stands for. */
  wordOf: Int32Array;
}

/** Punctuation on a word does not stand for it: a link between two commas says nothing of the words before them. */
export const NO_WORD = -1;

const isGap = (unit: number): boolean => unit === 0x20 || unit === 0x09;

/** Turns the lines of one side into word ids. */
export class SideEncoder {
  private readonly vocabulary: Vocabulary = new Vocabulary();
  private readonly ids: RowsBuilder = new RowsBuilder();
  private readonly words: RowsBuilder = new RowsBuilder();
  private line = '';
  /** The space-separated word that the last token was in. */
  private word = 0;
  private wordStart = 0;
  private wordEnd = 0;

  constructor(
    private readonly language: string,
    private readonly isTokenized: boolean,
  ) {}

  add(line: string): void {
    this.line = line;
    this.word = -1;
    this.wordEnd = 0;
    if (this.isTokenized) scanTokenized(line, this.addToken);
    else scanTokens(line, this.language, this.addRawToken);
    this.ids.endRow();
  }

  finish(): EncodedSide {
    return { vocabulary: this.vocabulary.toData(), sentences: this.ids.finish(), wordOf: this.words.finish().values };
  }

  private readonly addToken = (start: number, end: number): void => {
    this.ids.push(this.vocabulary.add(this.line, start, end));
  };

  private readonly addRawToken = (start: number, end: number, kind: TokenKind): void => {
    while (this.wordEnd <= start) this.enterNextWord();
    // A tag may hold spaces, which would split it when tokens are printed.
    this.addToken(start, Math.min(end, this.wordEnd));
    const isAttachedMark = kind === 'punctuation' && (start > this.wordStart || end < this.wordEnd);
    this.words.push(isAttachedMark ? NO_WORD : this.word);
  };

  private enterNextWord(): void {
    const { line } = this;
    let at = this.wordEnd;
    while (isGap(line.charCodeAt(at))) at++;
    this.wordStart = at;
    while (at < line.length && !isGap(line.charCodeAt(at))) at++;
    this.wordEnd = at;
    this.word++;
  }
}
