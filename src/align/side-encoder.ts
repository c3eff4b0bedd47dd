import { type Rows, RowsBuilder } from '../core/rows.js';
import { Vocabulary } from '../core/vocabulary.js';
import { scanTokenized, scanTokens } from '../text/tokenize.js';

/** Turns the lines of one side into word ids. */
export class SideEncoder {
  readonly vocabulary: Vocabulary = new Vocabulary();
  private readonly ids: RowsBuilder = new RowsBuilder();
  private readonly words: RowsBuilder = new RowsBuilder();

  constructor(
    private readonly language: string,
    private readonly isTokenized: boolean,
  ) {}

  add(line: string): void {
    const addToken = (start: number, end: number): void => this.ids.push(this.vocabulary.add(line, start, end));
    if (this.isTokenized) scanTokenized(line, addToken);
    else {
      const wordEnds: number[] = [];
      scanTokenized(line, (_start, end) => void wordEnds.push(end));
      let word = 0;
      scanTokens(line, this.language, (start, end, kind) => {
        while (wordEnds[word] <= start) word++;
        // A tag may hold spaces, which would split it when tokens are printed.
        addToken(start, Math.min(end, wordEnds[word]));
        const isAttachedMark = kind === 'punctuation' && !isWholeWord(line, start, end);
        this.words.push(isAttachedMark ? NO_WORD : word);
      });
    }
    this.ids.endRow();
  }

  /** `wordOf` gives, for each token of raw text, the number of the space-separated word that it stands for. */
  finish(): { sentences: Rows; wordOf: Int32Array } {
    return { sentences: this.ids.finish(), wordOf: this.words.finish().values };
  }
}

/** Punctuation on a word does not stand for it: a link between two commas says nothing of the words before them. */
export const NO_WORD = -1;

const isGap = (character: string | undefined): boolean =>
  character === undefined || character === ' ' || character === '\t';
const isWholeWord = (line: string, start: number, end: number): boolean => isGap(line[start - 1]) && isGap(line[end]);
