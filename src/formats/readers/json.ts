import { InputError, type Place } from '../../core/errors.js';
import type { Input } from '../input.js';
import { checkLength, checkNesting, MAX_HELD_LENGTH } from '../limits.js';
import { flatten } from '../spacing.js';
import type { Field, ReaderOptions, Unit } from '../types.js';
import { type Layout, layoutOf, unitOf } from './columns.js';

const [QUOTE, BACKSLASH, COMMA, SPACE] = [34, 92, 44, 32];
const [OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = [123, 125, 91, 93];
const MAX_LAYOUTS = 1000;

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
  private line: number = 0;
  private isInArray: boolean = false;
  private unfinished: string = '';
  private start: Required<Omit<Place, 'cause'>>;

  constructor(private readonly file: string) {
    this.start = { file, line: 1 };
  }

  addLine(text: string, found: (json: string, line: number) => void): void {
    const { file } = this;
    const line = ++this.line;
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

  finish(): void {
    if (this.depth > 0) throw new InputError('not valid JSON: the object is not closed', this.start);
    if (this.isInArray)
      throw new InputError('not valid JSON: the array is not closed', { file: this.file, line: this.line });
  }
}

/** Keys and values, with `translation: {…}` and `references: […]` spread out like columns. */
function fieldsOf(record: Record<string, unknown>): [string[], unknown[]] {
  const [keys, values]: [string[], unknown[]] = [[], []];
  for (const key in record) {
    const value = record[key];
    if (typeof value === 'object' && value !== null && /^(?:translations?|references)$/i.test(key)) {
      for (const [inner, text] of Object.entries(value)) {
        keys.push(Array.isArray(value) ? 'reference' : inner);
        // A null translation is absent, which differs from an empty one.
        if (text === null) keys.pop();
        else values.push(text);
      }
    } else {
      keys.push(key);
      values.push(value);
    }
  }
  return [keys, values];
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
  const layouts = new Map<string, Layout>();
  return (json, line) => {
    let record: Record<string, unknown>;
    try {
      record = JSON.parse(json);
    } catch (cause) {
      throw new InputError(`not valid JSON: ${(cause as Error).message}`, { file, line, cause });
    }
    const [keys, values] = fieldsOf(record);
    const signature = keys.join('\0');
    const layout = layouts.get(signature) ?? layoutOf(keys, options);
    if (layouts.size < MAX_LAYOUTS) layouts.set(signature, layout);
    if (layout.texts.length === 0) {
      const found = keys.slice(0, 12).join(', ').slice(0, 200) || 'no keys';
      throw new InputError(`expected "text", "source" and "target", or "translation", but found ${found}`, {
        file,
        line,
      });
    }
    const cell = (at: number): string => {
      const value = values[at] ?? '';
      if (typeof value === 'string') return value;
      if (typeof value === 'object') {
        if (!layout.texts.some((column) => column.at === at)) return JSON.stringify(value);
        throw new InputError(`"${keys[at]}" must be a string`, { file, line });
      }
      // Ids of posts often have more digits than a number keeps.
      const isRounded = typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
      const digits = isRounded
        ? json.match(/(?<=:\s{0,9})-?\d{16,}/g)?.find((text) => Number(text) === value)
        : undefined;
      return digits ?? String(value);
    };
    const unit = unitOf(layout, cell, line);
    if (options.keepFields) unit.fields = membersOf(json).filter(([name]) => name !== keys[layout.texts[0].at]);
    return unit;
  };
}

export async function* readJson({ path, lines }: Input, options: ReaderOptions): AsyncGenerator<Unit[]> {
  const [splitter, parse] = [new RecordSplitter(path), recordParser(path, options)];
  for await (const batch of lines) {
    const units: Unit[] = [];
    const add = (json: string, line: number): unknown => units.push(parse(json, line));
    for (const text of batch) splitter.addLine(text, add);
    yield units;
  }
  splitter.finish();
}
