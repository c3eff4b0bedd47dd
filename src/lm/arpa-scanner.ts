import { withRoom } from '../core/arrays.js';
import { parseDecimal } from '../core/numbers.js';
import { MAX_ORDER } from './ngram-data.js';

const TAB = 9;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const SPACE = 32;
const MINUS = 45;
const POINT = 46;
const DIGIT_ZERO = 48;
/** One more than any row may have. */
const MOST_FIELDS = MAX_ORDER + 3;
/** How SRILM writes a probability of zero. */
const ZERO_LOG10 = -99;

/** Splits lines into fields with no string for either, which would cost more than all the rest of loading. */
export class ArpaScanner {
  /** How many fields the current line has. */
  fields = 0;
  /** Two independent hashes of each field. */
  readonly hashes: Int32Array = new Int32Array(2 * MOST_FIELDS);
  private readonly bounds: Int32Array = new Int32Array(2 * MOST_FIELDS);
  private text = '';
  private units: Uint16Array = new Uint16Array(0);
  private at = 0;

  /** `text` is whole lines. */
  load(text: string): void {
    this.text = text;
    this.units = withRoom(this.units, text.length);
    Buffer.from(this.units.buffer).write(text, 'utf16le');
    this.at = 0;
  }

  /** Moves to the next line, if there is one. */
  nextLine(): boolean {
    const { units, bounds, hashes } = this;
    let { at } = this;
    if (at === this.text.length) return false;
    let used = 0;
    for (let unit = units[at]; unit !== LINE_FEED; ) {
      const start = at;
      let first = 0;
      let second = 0;
      while (unit > SPACE || !endsField(units, at)) {
        first = (Math.imul(first, 0x01000193) + unit + 1) | 0;
        second = Math.imul(second ^ (second >>> 15) ^ unit, 0x9e3779b1);
        unit = units[++at];
      }
      if (at > start && used < bounds.length) {
        bounds[used] = start;
        bounds[used + 1] = at;
        hashes[used] = first;
        hashes[used + 1] = second;
        used += 2;
      }
      if (unit !== LINE_FEED) unit = units[++at];
    }
    this.fields = used >> 1;
    this.at = at + 1;
    return true;
  }

  firstUnit(): number {
    return this.units[this.bounds[0]];
  }

  textOf(field: number, lastField: number = field): string {
    return this.text.slice(this.bounds[2 * field], this.bounds[2 * lastField + 1]);
  }

  /** NaN if the field is no number. */
  numberIn(field: number): number {
    const { units } = this;
    const end = this.bounds[2 * field + 1];
    let at = this.bounds[2 * field];
    const sign = units[at] === MINUS ? -1 : 1;
    if (sign < 0) at++;
    const start = at;
    let value = 0;
    let divisor = 0;
    for (; at < end; at++) {
      const digit = units[at] - DIGIT_ZERO;
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        divisor *= 10;
      } else if (units[at] === POINT && divisor === 0 && at > start) divisor = 1;
      else break;
    }
    if (at === end && at > start) return (sign * value) / (divisor || 1);
    const text = this.textOf(field);
    return /^-inf(inity)?$/i.test(text) ? ZERO_LOG10 : parseDecimal(text);
  }
}

function endsField(units: Uint16Array, at: number): boolean {
  const unit = units[at];
  return (
    unit === SPACE || unit === TAB || unit === LINE_FEED || (unit === CARRIAGE_RETURN && units[at + 1] === LINE_FEED)
  );
}

const RECORD = 3;
const AMBIGUOUS = -1;

/** The symbols of a file's words by their two hashes. Words that share both get no answer. */
export class SymbolCache {
  private readonly records: Int32Array;
  private readonly shift: number;

  constructor(words: number) {
    this.shift = Math.clz32(2 * words + 1);
    this.records = new Int32Array(RECORD * 2 ** (32 - this.shift));
  }

  set(first: number, second: number, symbol: number): void {
    const at = this.recordOf(first, second);
    this.records.set([this.records[at] === 0 ? symbol : AMBIGUOUS, first, second], at);
  }

  /** Not above 0 if there is no answer. */
  get(first: number, second: number): number {
    return this.records[this.recordOf(first, second)];
  }

  private recordOf(first: number, second: number): number {
    const { records } = this;
    let at = (second >>> this.shift) * RECORD;
    while (records[at] !== 0 && (records[at + 1] !== first || records[at + 2] !== second)) {
      at = at + RECORD === records.length ? 0 : at + RECORD;
    }
    return at;
  }
}
