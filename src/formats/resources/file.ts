import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/errors.js';
import { type Content, textOfContent } from '../../text/segments/segment.js';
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

/** A string that its translation replaces, from `start` to `end`. */
export interface Value extends Omit<Message, 'line'> {
  start: number;
  end: number;
  /** Puts content into the syntax of the file. */
  write(content: Content): string;
}

interface Edit {
  start: number;
  end: number;
  write: Writer;
}

export const hasLetters = (content: Content): boolean => /\p{L}/u.test(textOfContent(content));

/** The number of leading items that pass a test, in a list where no other does. */
function countLeading<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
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
  private readonly edits: Edit[] = [];
  private readonly nests: Map<string, [start: number, end: number]> = new Map();
  private readonly lineStarts: number[] = [0];

  /** `translating` is absent when the file is only read, as a memory or to be checked. `language` is that of its text. */
  constructor(
    readonly path: string,
    readonly text: string,
    readonly translating?: Required<LanguagePair>,
    readonly language: string | undefined = translating?.from,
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

  fail(problem: string, offset: number): never {
    throw new InputError(problem, { file: this.path, line: this.lineAt(offset) });
  }

  /** Adds the message of a value. One without letters, such as a decimal separator, is not translated. */
  addValue({ start, end, write, ...message }: Value): Message {
    return this.add({ ...message, line: this.lineAt(start), ...(!hasLetters(message.source) && { state: 'locked' }) });
  }

  /** Adds a value that is translated where it stands. If that changes nothing, it stays spelt as it was. */
  addAt(value: Value): Message {
    const message = this.addValue(value);
    this.replace(value.start, value.end, (translations) => {
      const content = translations.get(message)?.content;
      if (content === undefined || isDeepStrictEqual(content, message.source)) return undefined;
      return value.write(this.withNested(content, translations));
    });
    return message;
  }

  /** The `raw` of a tag that has edits of its own, as an image has in its `alt`. They follow it wherever it moves. */
  nest(start: number, end: number): string {
    const raw = this.text.slice(start, end);
    this.nests.set(raw, [start, end]);
    return raw;
  }

  withNested(content: Content, translations: Translations): Content {
    return content.map((part) => {
      const span = typeof part !== 'string' && this.nests.get(part.raw);
      return span ? { ...part, raw: this.renderSpan(...span, translations) } : part;
    });
  }

  /** Spans may nest, and then the outer one wins. What is inserted at one offset keeps the order of the calls. */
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
    return countLeading(this.lineStarts, (start) => start <= offset);
  }

  /** Spaces and tabs as wide as what precedes `offset` on its line. */
  indentAt(offset: number): string {
    return this.text.slice(this.offsetOf(this.lineAt(offset)), offset).replace(/[^\t]/g, ' ');
  }

  /** The line break and indentation, or else the space, that precedes `offset`. */
  spaceBefore(offset: number): string {
    let start = offset;
    while (/[ \t]/.test(this.text.charAt(start - 1))) start--;
    return (this.text[start - 1] === '\n' ? this.lineEnd : '') + this.text.slice(start, offset);
  }

  render(translations: Translations): string {
    this.edits.sort((a, b) => a.start - b.start || a.end - b.end);
    return this.renderSpan(0, Infinity, translations);
  }

  private renderSpan(from: number, to: number, translations: Translations): string {
    const { edits, text } = this;
    let [result, copied] = ['', from];
    for (let at = countLeading(edits, ({ start }) => start < from); edits[at]?.start < to; at++) {
      const { start, end, write } = edits[at];
      const written = start >= copied && end <= to ? write(translations) : undefined;
      if (written === undefined) continue;
      result += text.slice(copied, start) + written;
      copied = end;
    }
    return result + text.slice(copied, to);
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
