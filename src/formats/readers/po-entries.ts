import { InputError } from '../../core/errors.js';
import type { Input } from '../input.js';
import { checkLength, MAX_UNIT_LENGTH } from '../limits.js';

export type Position = [line: number, column: number];

/** A keyword, and the strings after it joined. Their escapes are still to be decoded. */
export interface Statement {
  keyword: string;
  quoted: string;
  start: Position;
  end: Position;
}

export interface PoComment {
  /** From its `#` on. */
  text: string;
  start: Position;
}

export interface RawPoEntry {
  comments: PoComment[];
  statements: Statement[];
}

export const MAX_FORMS = 20;
const TOKEN = /\s*(?:(#)|(msgctxt|msgid_plural|msgid|domain|msgstr(?:\s*\[\s*\d+\s*\])?)|(")|$)/y;
const ESCAPE_OR_QUOTE = /\\.?|"/gs;
const ENTRY_ORDER = /^(?:msgctxt )?msgid (?:msgstr|msgid_plural( msgstr\[\d+\])+)$/;

/** gettext's grammar is one of tokens: any of them may share a line, and a backslash continues a string on the next. */
class PoLexer {
  readonly entries: RawPoEntry[] = [];
  private entry: RawPoEntry = { comments: [], statements: [] };
  private line: number = 0;
  private length: number = 0;
  private isInString: boolean = false;

  constructor(private readonly file: string) {}

  readLine(text: string): void {
    this.line++;
    this.length += text.length + 1;
    checkLength('the entry', this.length, MAX_UNIT_LENGTH, { file: this.file, line: this.line });
    let column = this.isInString ? this.readString(text, 0) : 0;
    while (column < text.length) {
      TOKEN.lastIndex = column;
      const [, hash, keyword, quote] = TOKEN.exec(text) ?? this.fail();
      column = TOKEN.lastIndex;
      if (quote) column = this.readString(text, column);
      else if (keyword) this.addKeyword(keyword.replace(/\s/g, ''), [this.line, column - keyword.length]);
      else if (hash) {
        this.addComment({ text: text.slice(column - 1), start: [this.line, column - 1] });
        return;
      }
    }
  }

  finishEntry(): void {
    const { statements } = this.entry;
    if (this.isInString) this.fail();
    if (statements.length === 0) return;
    const isComplete = statements.every(({ start, end }) => start !== end);
    const keywords = statements.map(({ keyword }) => keyword).join(' ');
    if (!isComplete || (keywords !== 'domain' && !ENTRY_ORDER.test(keywords))) {
      const [line] = statements[0].start;
      throw new InputError('expected msgid and then msgstr, or msgid_plural and msgstr[0]', { file: this.file, line });
    }
    if (keywords !== 'domain') this.entries.push(this.entry);
    [this.entry, this.length] = [{ comments: [], statements: [] }, 0];
  }

  private get isAtEndOfEntry(): boolean {
    return /^(?:msgstr|domain)/.test(this.entry.statements.at(-1)?.keyword ?? '');
  }

  private addKeyword(keyword: string, start: Position): void {
    if (this.isAtEndOfEntry && !keyword.startsWith('msgstr')) this.finishEntry();
    if (this.entry.statements.push({ keyword, quoted: '', start, end: start }) > MAX_FORMS + 3) {
      throw new InputError(`more than ${MAX_FORMS} plural forms`, { file: this.file, line: this.line });
    }
  }

  private addComment(comment: PoComment): void {
    if (this.isAtEndOfEntry) this.finishEntry();
    // Flags above an obsolete entry belong to it, not to the next live one.
    if (comment.text.startsWith('#~')) [this.entry.comments, this.length] = [[], 0];
    else this.entry.comments.push(comment);
  }

  /** Returns the column after the string. */
  private readString(text: string, start: number): number {
    const statement = this.entry.statements.at(-1) ?? this.fail();
    ESCAPE_OR_QUOTE.lastIndex = start;
    for (;;) {
      const { 0: found, index } = ESCAPE_OR_QUOTE.exec(text) ?? this.fail();
      if (found.length > 1) continue;
      statement.quoted += text.slice(start, index);
      statement.end = [this.line, index + 1];
      this.isInString = found === '\\';
      return index + 1;
    }
  }

  private fail(): never {
    const place = { file: this.file, line: this.line };
    throw new InputError('expected a comment, or a keyword such as msgid and a quoted string', place);
  }
}

/** Streams the live entries of a PO file, with the place of each part. */
export async function* readRawEntries({ path, lines }: Pick<Input, 'path' | 'lines'>): AsyncGenerator<RawPoEntry[]> {
  const lexer = new PoLexer(path);
  for await (const batch of lines) {
    for (const text of batch) lexer.readLine(text);
    yield lexer.entries.splice(0);
  }
  lexer.finishEntry();
  yield lexer.entries;
}
