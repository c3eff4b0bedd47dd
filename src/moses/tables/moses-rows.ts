import { withRoom } from '../../core/arrays.js';
import { InputError, type Place } from '../../core/errors.js';
import { parseDecimal } from '../../core/numbers.js';
import { scanTokenized } from '../../text/tokenize.js';

// The fields of a row.
export const SOURCE = 0;
export const TARGET = 1;
export const SCORES = 2;
export const LINKS = 3;

const BAR = 124;
const POINT = 46;
const DIGIT_ZERO = 48;
/** With no more characters, the digits and the power of ten are exact, and so their quotient is rounded rightly. */
const LONGEST_EXACT = 15;

function decimalAt(text: string, start: number, end: number): number {
  let digits = 0;
  let divisor = 0;
  for (let at = start; at < end; at++) {
    const unit = text.charCodeAt(at);
    if (unit >= DIGIT_ZERO && unit <= DIGIT_ZERO + 9 && at - start < LONGEST_EXACT) {
      digits = digits * 10 + (unit - DIGIT_ZERO);
      divisor *= 10;
    } else if (unit === POINT && divisor === 0 && at > start) divisor = 1;
    else return parseDecimal(text.slice(start, end));
  }
  return digits / (divisor || 1);
}

/** A line of a Moses phrase or reordering table. One object serves all lines, and makes no string for a word. */
export class MosesRow {
  line = '';
  probabilities: Float64Array = new Float64Array(8);
  /** The start and end in `line` of each token. */
  private bounds: Int32Array = new Int32Array(64);
  private tokens = 0;
  /** The first token of each field, and then the count of tokens. */
  private fieldStarts: Int32Array = new Int32Array(16);
  private fields = 0;

  /** Parses a row, which must have `scoreCount` scores where that is known. */
  parse(line: string, scoreCount: number | undefined, place: Place): void {
    this.line = line;
    this.tokens = 0;
    this.fields = 0;
    scanTokenized(line, this.addToken);
    this.endField();
    if (this.fields <= SCORES) throw new InputError('expected "source ||| target ||| scores"', place);
    if (this.lengthOf(SOURCE) === 0) throw new InputError('the source phrase is empty', place);
    const scores = this.lengthOf(SCORES);
    this.probabilities = withRoom(this.probabilities, scores);
    for (let at = 0; at < scores; at++) {
      const value = decimalAt(line, this.startOf(SCORES, at), this.endOf(SCORES, at));
      if (!(value >= 0 && Number.isFinite(value))) {
        throw new InputError(`"${this.wordsOf(SCORES)[at]}" is not a probability`, place);
      }
      this.probabilities[at] = value;
    }
    if (scoreCount !== undefined && scores !== scoreCount) {
      throw new InputError(`the row has ${scores} scores, not ${scoreCount}`, place);
    }
  }

  /** In tokens; 0 for a field that the row lacks. */
  lengthOf(field: number): number {
    return field < this.fields ? this.fieldStarts[field + 1] - this.fieldStarts[field] : 0;
  }

  startOf(field: number, token: number): number {
    return this.bounds[2 * (this.fieldStarts[field] + token)];
  }

  endOf(field: number, token: number): number {
    return this.bounds[2 * (this.fieldStarts[field] + token) + 1];
  }

  textOf(field: number): string {
    const length = this.lengthOf(field);
    return length === 0 ? '' : this.line.slice(this.startOf(field, 0), this.endOf(field, length - 1));
  }

  wordsOf(field: number): string[] {
    const words: string[] = [];
    for (let at = 0; at < this.lengthOf(field); at++) {
      words.push(this.line.slice(this.startOf(field, at), this.endOf(field, at)));
    }
    return words;
  }

  private readonly addToken = (start: number, end: number): void => {
    if (end - start === 3 && this.line.charCodeAt(start) === BAR && this.line.startsWith('|||', start)) {
      this.endField();
      return;
    }
    if (2 * this.tokens === this.bounds.length) this.bounds = withRoom(this.bounds, this.bounds.length + 1);
    this.bounds[2 * this.tokens] = start;
    this.bounds[2 * this.tokens++ + 1] = end;
  };

  private endField(): void {
    if (++this.fields === this.fieldStarts.length) this.fieldStarts = withRoom(this.fieldStarts, this.fields + 1);
    this.fieldStarts[this.fields] = this.tokens;
  }
}
