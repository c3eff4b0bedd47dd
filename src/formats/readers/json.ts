import { InputError, type Place } from '../../core/errors.js';
import { peek } from '../../core/peek.js';
import { checkUtf8, readRawLines } from '../../core/read.js';
import { formatByName, type Input } from '../input.js';
import { checkLength, checkNesting, MAX_HELD_LENGTH } from '../limits.js';
import { flatten } from '../spacing.js';
import type { Field, ReaderOptions, Unit } from '../types.js';
import { type DataRecord, recordReader } from './records.js';
import { RecordSieve } from './rejects.js';

type Line = string | Buffer;

const [QUOTE, BACKSLASH, COMMA, SPACE] = [34, 92, 44, 32];
const [OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = [123, 125, 91, 93];
const SAMPLE_LINES = 20;

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return -1;
}

/** Finds the objects in JSON Lines, in pretty-printed objects one after another, or in an array of objects. */
class RecordSplitter {
  private depth: number = 0;
  private isInArray: boolean = false;
  private unfinished: string = '';
  private start: Required<Omit<Place, 'cause'>>;

  constructor(private readonly file: string) {
    this.start = { file, line: 1 };
  }

  addLine(text: string, line: number, found: (json: string, line: number) => void): void {
    const { file } = this;
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (this.depth === 0) {
        if (code === OPEN_BRACE) [this.depth, this.start, from] = [1, { file, line }, at];
        else if (code === (this.isInArray ? CLOSE_BRACKET : OPEN_BRACKET)) this.isInArray = !this.isInArray;
        else if (code > SPACE && code !== COMMA) throw new InputError('expected a JSON object', { file, line });
      } else if (code === QUOTE) {
        at = closingQuote(text, at);
        if (at < 0) throw new InputError('not valid JSON: a string is not closed', { file, line });
      } else if (code === OPEN_BRACE || code === OPEN_BRACKET) checkNesting(++this.depth, this.start);
      else if ((code === CLOSE_BRACE || code === CLOSE_BRACKET) && --this.depth === 0) {
        found(this.unfinished + text.slice(from, at + 1), this.start.line);
        this.unfinished = '';
      }
    }
    if (this.depth === 0) return;
    this.unfinished += `${text.slice(from)}\n`;
    checkLength(
      'the JSON object, which may lack its closing brace,',
      this.unfinished.length,
      MAX_HELD_LENGTH,
      this.start,
    );
  }

  finish(line: number): void {
    if (this.depth > 0) throw new InputError('not valid JSON: the object is not closed', this.start);
    if (this.isInArray) throw new InputError('not valid JSON: the array is not closed', { file: this.file, line });
  }
}

/** The members of a valid JSON object as they were written, but on one line. */
function membersOf(json: string): Field[] {
  const members: Field[] = [];
  let [depth, start] = [0, 1];
  for (let at = 1; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(json, at);
    else if (depth === 0 && (code === COMMA || code === CLOSE_BRACE)) {
      const keyEnd = closingQuote(json, json.indexOf('"', start)) + 1;
      const value = json.slice(json.indexOf(':', keyEnd) + 1, at);
      members.push([JSON.parse(json.slice(start, keyEnd)), flatten(value)]);
      start = at + 1;
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) depth++;
    else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) depth--;
  }
  return members;
}

function recordParser(file: string, options: ReaderOptions): (json: string, line: number) => Unit {
  const read = recordReader(file, options);
  return (json, line) => {
    let record: DataRecord;
    try {
      record = JSON.parse(json);
    } catch (cause) {
      throw new InputError(`not valid JSON: ${(cause as Error).message}`, { file, line, cause });
    }
    const unit = read(record, line, json);
    if (options.keepFields) unit.fields = membersOf(json);
    return unit;
  };
}

/** Whether records seem to take a line each, so that the one after a bad one can be found. */
function isJsonLines(head: Line[]): boolean {
  const lines = head.map((line) => String(line).trimEnd()).filter((line) => line !== '');
  const whole = lines.filter((line) => line.startsWith('{') && line.endsWith('}'));
  return !lines[0]?.trimStart().startsWith('[') && 2 * whole.length >= lines.length;
}

export async function* readJson({ path, lines }: Input, options: ReaderOptions): AsyncGenerator<Unit[]> {
  const { onReject } = options;
  const source: AsyncIterable<Line[]> = onReject && formatByName(path) ? readRawLines(path, options) : lines;
  const { head, all } = await peek(source, onReject ? SAMPLE_LINES : 0);
  const [parse, sieve] = [recordParser(path, options), new RecordSieve(options)];
  let line = 0;
  const unitsEndingIn = (text: Line, splitter: RecordSplitter): Unit[] => {
    if (typeof text !== 'string') checkUtf8(text, path, line);
    const units: Unit[] = [];
    splitter.addLine(String(text), line, (json, start) => units.push(parse(json, start)));
    return units;
  };
  const unitsOfLine = (text: Line): Unit[] => {
    const splitter = new RecordSplitter(path);
    const units = unitsEndingIn(text, splitter);
    splitter.finish(line);
    return units;
  };
  const shared = onReject && isJsonLines(head.flat().slice(0, SAMPLE_LINES)) ? undefined : new RecordSplitter(path);
  for await (const batch of all) {
    yield batch.flatMap((text) => {
      line++;
      return shared
        ? unitsEndingIn(text, shared)
        : sieve.sift(
            () => unitsOfLine(text),
            () => text,
          );
    });
  }
  shared?.finish(line);
  sieve.finish();
}
