import { hashPair } from '../../core/arrays.js';
import { InputError } from '../../core/errors.js';
import { checkUtf8, MAX_LINE_LENGTH, type ReadOptions, readAsUtf8 } from '../../core/read.js';
import { ByteWords, NO_ID } from './byte-words.js';

const TAB = 9;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const SPACE = 32;
const MINUS = 45;
const POINT = 46;
const DIGIT_ZERO = 48;
/** A word is read eight bytes at once, so the buffer needs this much room past its lines. */
const SLACK = 8;
const POWERS_OF_TEN: Float64Array = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Ones over those of four little-endian bytes that come before the first space or control character. */
function maskBeforeBlank(four: number): number {
  const blanks = (four - 0x21212121) & ~four & 0x80808080;
  return (((blanks & ~(blanks - 1)) >>> 7) - 1) | 0;
}

/** Reads lines of fields between spaces and tabs as bytes. Making strings would cost more than all the rest. */
export class FieldScanner {
  /** The number of the current line. */
  line = 0;
  /** What `readDecimal` found. */
  readonly decimal: Float64Array = new Float64Array(1);
  private bytes: Buffer = Buffer.alloc(0);
  private view: DataView = new DataView(this.bytes.buffer);
  private at = 0;
  private lineStart = 0;
  private end = 0;
  private readonly words: ByteWords = new ByteWords();
  /** The latest long word, four bytes to an integer. */
  private fours: Int32Array = new Int32Array(0);

  /** `idOf` numbers a word, and is asked about most words only once. */
  constructor(private readonly idOf: (word: string) => number) {}

  /** Calls `readLines` whenever there are more lines. It must take them all, or want no more. */
  async scan(path: string, options: ReadOptions, readLines: () => void): Promise<void> {
    let held = 0;
    const take = (chunk: Uint8Array): void => {
      const lastLineEnd = chunk.lastIndexOf(LINE_FEED) + 1;
      if (held + (lastLineEnd > 0 ? chunk.indexOf(LINE_FEED) : chunk.length) > MAX_LINE_LENGTH) {
        throw new InputError(`the line is too long: over ${MAX_LINE_LENGTH} bytes`, {
          file: path,
          line: this.line + 1,
        });
      }
      if (held + chunk.length + SLACK > this.bytes.length) {
        this.bytes = Buffer.concat([this.bytes], 2 * (held + chunk.length + SLACK));
        this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
        this.fours = new Int32Array(this.bytes.length >> 2);
      }
      this.bytes.set(chunk, held);
      this.at = 0;
      this.end = lastLineEnd > 0 ? held + lastLineEnd : 0;
      held += chunk.length;
      if (this.end === 0) return;
      checkUtf8(this.bytes.subarray(0, this.end), path, this.line + 1);
      readLines();
      this.bytes.copyWithin(0, this.end, held);
      held -= this.end;
    };
    for await (const chunk of readAsUtf8(path, options)) take(chunk);
    if (held > 0) take(Uint8Array.of(LINE_FEED));
  }

  /** Starts the next line, if it has been read. The one before must have been ended. */
  startLine(): boolean {
    if (this.at === this.end) return false;
    this.lineStart = this.at;
    this.line++;
    return true;
  }

  /** Moves past whatever is left of the line. */
  endLine(): void {
    let { at } = this;
    while (this.bytes[at] !== LINE_FEED) at++;
    this.at = at + 1;
  }

  /** Moves to the start of the line's next field, if it has one. */
  findField(): boolean {
    const { bytes } = this;
    let { at } = this;
    while (bytes[at] === SPACE || bytes[at] === TAB) at++;
    this.at = at;
    return bytes[at] > SPACE || !this.endsField(at);
  }

  firstByte(): number {
    return this.bytes[this.at];
  }

  /** Puts the ids of the next fields in `ids`, up to `most` or the end of the line, and returns their number. */
  readWords(ids: Int32Array, most: number): number {
    const { bytes, view, words } = this;
    let { at } = this;
    let count = 0;
    for (; count < most; count++) {
      while (bytes[at] === SPACE || bytes[at] === TAB) at++;
      // The end of a short word is found by arithmetic, since a loop would be mispredicted at every word.
      const low = view.getInt32(at, true);
      const high = view.getInt32(at + 4, true);
      const lowMask = maskBeforeBlank(low);
      const highMask = maskBeforeBlank(high) & (lowMask >> 31);
      let length = (64 - Math.clz32(lowMask) - Math.clz32(highMask)) >> 3;
      if (length === 0 && this.endsField(at)) break;
      let id = NO_ID;
      if (highMask >= 0 && this.endsField(at + length)) id = words.findShort(low & lowMask, high & highMask, length);
      else {
        id = this.findLongWord(at);
        length = this.at - at;
      }
      ids[count] = id === NO_ID ? this.addWord(at, at + length) : id;
      at += length;
    }
    this.at = at;
    return count;
  }

  /** Reads the field that was found into `decimal`, if it is as plain as `-2.6`. */
  readDecimal(): boolean {
    const { bytes } = this;
    const sign = bytes[this.at] === MINUS ? -1 : 1;
    const start = this.at + (sign < 0 ? 1 : 0);
    let at = start;
    let value = 0;
    let digit = bytes[at] - DIGIT_ZERO;
    for (; digit >>> 0 < 10; digit = bytes[++at] - DIGIT_ZERO) value = value * 10 + digit;
    if (at === start) return false;
    if (bytes[at] === POINT) at++;
    const fraction = at;
    for (digit = bytes[at] - DIGIT_ZERO; digit >>> 0 < 10; digit = bytes[++at] - DIGIT_ZERO) value = value * 10 + digit;
    if (at - start >= POWERS_OF_TEN.length || !this.endsField(at)) return false;
    this.at = at;
    this.decimal[0] = (value / POWERS_OF_TEN[at - fraction]) * sign;
    return true;
  }

  /** The field that was found, as text. */
  readText(): string {
    const start = this.at;
    while (!this.endsField(this.at)) this.at++;
    return this.bytes.toString('utf8', start, this.at);
  }

  /** The whole of the current line, without its end. */
  lineText(): string {
    const { bytes, lineStart } = this;
    return bytes.toString('utf8', lineStart, bytes.indexOf(LINE_FEED, lineStart)).replace(/\r$/, '');
  }

  /** Also for a word with control characters. Moves to its end. */
  private findLongWord(start: number): number {
    const { view, fours } = this;
    let hash = 0;
    for (let at = start, count = 0; ; at += 4, count++) {
      const four = view.getInt32(at, true);
      let mask = maskBeforeBlank(four);
      let length = (32 - Math.clz32(mask)) >> 3;
      for (; length < 4 && !this.endsField(at + length); length++) mask = (mask << 8) | 0xff;
      fours[count] = four & mask;
      hash = hashPair(hash, four & mask);
      if (length === 4) continue;
      this.at = at + length;
      return this.words.findLong(hash, fours, this.at - start);
    }
  }

  private addWord(start: number, end: number): number {
    const id = this.idOf(this.bytes.toString('utf8', start, end));
    this.words.addMissed(id, this.fours);
    return id;
  }

  private endsField(at: number): boolean {
    const byte = this.bytes[at];
    return (
      byte === SPACE ||
      byte === TAB ||
      byte === LINE_FEED ||
      (byte === CARRIAGE_RETURN && this.bytes[at + 1] === LINE_FEED)
    );
  }
}
