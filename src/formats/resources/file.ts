import { InputError } from '../../core/errors.js';
import type { Content } from '../../text/segments/segment.js';
import { slices } from '../batches.js';
import type { Input } from '../input.js';
import { languageMatch } from '../languages.js';
import type { LanguagePair } from '../types.js';
import type { Message, Translation } from './message.js';

export type Translations = ReadonlyMap<Message, Translation>;

/** Gives the new text of a span once the translations are known, or undefined to leave it as it is. */
export type Writer<Text = string> = (translations: Translations) => Text | undefined;

/** All there is to a format: it adds the file's messages, and says where and how their translations are written. */
export type ResourceParser = (file: ResourceFile) => void | Promise<void>;

/** Something wrong with a file that does not keep it from being read. */
export interface FileFault {
  kind: 'header' | 'plural' | 'duplicate' | 'syntax' | 'newline';
  /** The format's own tool would refuse the file. */
  isFatal: boolean;
  line: number;
  message: string;
}

const CHUNK_LENGTH = 2 ** 18;
const CHUNK_LINES = 2 ** 12;

/** A file as it stands, its messages, and the spans that translating it replaces. Everything else stays the same. */
export class ResourceFile {
  readonly messages: Message[] = [];
  readonly lineEnd: string;
  /** The languages that the file names. */
  declared: LanguagePair = {};
  /** For a format that has rules beyond those for each message. */
  findFaults?: () => FileFault[];
  private readonly edits: { start: number; end: number; write: Writer }[] = [];
  private readonly lineStarts: number[] = [0];

  /** `translating` is absent when the file is only read, as a memory or to be checked. */
  constructor(
    readonly path: string,
    readonly text: string,
    readonly translating?: Required<LanguagePair>,
  ) {
    this.lineEnd = text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1);
  }

  /** The file once more, for a streaming reader. */
  get input(): Omit<Input, 'format'> {
    return { path: this.path, text: this.chunks(), lines: this.lineBatches() };
  }

  /** Notes the languages that the file names, and refuses to translate between others. */
  declare(languages: LanguagePair, line?: number): void {
    this.declared = languages;
    for (const side of ['from', 'to'] as const) {
      const [found, wanted] = [languages[side], this.translating?.[side]];
      if (found !== undefined && wanted !== undefined && languageMatch(wanted, found) === 0) {
        const problem = `the file is to be translated ${side} ${found}, not ${side} ${wanted}`;
        throw new InputError(problem, { file: this.path, line });
      }
    }
  }

  add(message: Message): Message {
    this.messages.push(message);
    return message;
  }

  /** Adds a message whose translation takes its place, from `start` to `end`, in the form that `write` gives it. */
  addAt(start: number, end: number, message: Omit<Message, 'line'>, write: (content: Content) => string): void {
    const added = this.add({ ...message, line: this.lineAt(start) });
    this.replace(start, end, (translations) => {
      const content = translations.get(added)?.content;
      return content && write(content);
    });
  }

  /** Spans must not overlap. What is inserted at one offset keeps the order of the calls. */
  replace(start: number, end: number, replacement: string | Writer): void {
    this.edits.push({ start, end, write: typeof replacement === 'string' ? () => replacement : replacement });
  }

  replaceLines(line: number, count: number, write: Writer<string[]>): void {
    const end = this.endOfLine(line + count - 2);
    this.replace(this.offsetOf(line), end, (translations) => write(translations)?.join(this.lineEnd));
  }

  /** Lines count from 1, and columns from 0. */
  offsetOf(line: number, column: number = 0): number {
    return this.lineStarts[line - 1] + column;
  }

  lineAt(offset: number): number {
    let [low, high] = [1, this.lineStarts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.lineStarts[middle] <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  render(translations: Translations): string {
    let [result, copied] = ['', 0];
    for (const { start, end, write } of this.edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      const written = write(translations);
      if (written === undefined) continue;
      result += this.text.slice(copied, start) + written;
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
