import { InputError, UsageError } from '../../core/errors.js';
import { slices } from '../batches.js';
import type { Input } from '../input.js';
import { languageMatch } from '../languages.js';
import type { LanguagePair } from '../types.js';
import type { InlineText } from './inline.js';

export interface TranslatableSegment {
  /** One line, with inline markup as tags such as `<g1>`, `</g1>` and `<x2/>`. */
  text: string;
  document: string;
}

/** Text that can be written once the translations are known. */
export type Pending = (translations: string[]) => string;

interface Edit {
  start: number;
  end: number;
  write: Pending;
}

const CHUNK_LENGTH = 2 ** 18;
const CHUNK_LINES = 2 ** 12;

/** A file as it stands and the few spans to replace in it, so that everything else stays the same. */
export class Rewrite {
  readonly segments: TranslatableSegment[] = [];
  readonly lineEnd: string;
  private readonly edits: Edit[] = [];
  private readonly lineStarts: number[] = [0];

  constructor(
    readonly path: string,
    readonly text: string,
    readonly languages: Required<LanguagePair>,
  ) {
    this.lineEnd = text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1);
  }

  /** The file once more, for a reader. */
  get input(): Omit<Input, 'format'> {
    return { path: this.path, text: this.chunks(), lines: this.lineBatches() };
  }

  checkLanguages(declared: LanguagePair, line?: number): void {
    for (const side of ['from', 'to'] as const) {
      const [found, wanted] = [declared[side], this.languages[side]];
      if (found !== undefined && languageMatch(wanted, found) === 0) {
        const problem = `the file is to be translated ${side} ${found}, not ${side} ${wanted}`;
        throw new InputError(problem, { file: this.path, line });
      }
    }
  }

  /** Asks for a translation, unless there is only markup. */
  translate(inline: InlineText, document: string = this.path): Pending {
    const at = inline.hasWords ? this.segments.push({ text: inline.text, document }) - 1 : -1;
    return (translations) => inline.restore(at < 0 ? '' : translations[at], this.languages.to);
  }

  replace(start: number, end: number, replacement: string | Pending): void {
    this.edits.push({ start, end, write: typeof replacement === 'string' ? () => replacement : replacement });
  }

  /** Replaces `count` lines from `line` on; with a count of 0 the new lines go above it. */
  replaceLines(line: number, count: number, write: (translations: string[]) => string[]): void {
    const start = this.lineStarts[line - 1];
    const joined: Pending = (translations) => write(translations).join(this.lineEnd);
    if (count === 0) this.replace(start, start, (translations) => joined(translations) + this.lineEnd);
    else this.replace(start, this.endOfLine(line + count - 2), joined);
  }

  render(translations: string[]): string {
    if (translations.length !== this.segments.length) {
      throw new UsageError(`expected ${this.segments.length} translations, but got ${translations.length}`);
    }
    let [result, copied] = ['', 0];
    for (const { start, end, write } of this.edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      result += this.text.slice(copied, start) + write(translations);
      copied = end;
    }
    return result + this.text.slice(copied);
  }

  private endOfLine(index: number): number {
    const end = (this.lineStarts[index + 1] ?? this.text.length + 1) - 1;
    return this.text[end - 1] === '\r' ? end - 1 : end;
  }

  private async *chunks(): AsyncGenerator<string> {
    yield* slices(this.text, CHUNK_LENGTH);
  }

  private async *lineBatches(): AsyncGenerator<string[]> {
    for (let first = 0; first < this.lineStarts.length; first += CHUNK_LINES) {
      const starts = this.lineStarts.slice(first, first + CHUNK_LINES);
      yield starts.map((start, at) => this.text.slice(start, this.endOfLine(first + at)));
    }
  }
}
