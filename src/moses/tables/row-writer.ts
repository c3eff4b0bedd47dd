import { sharedArray } from '../../core/arrays.js';

const SPACE = 32;
const POINT = 46;
const DIGIT_ZERO = 48;
const SIGNIFICANT_DIGITS = 6;
/** Moses treats any lower score as this. */
const LOWEST_LOG = -100;
const POWER_OFFSET = 64;
const POWERS_OF_TEN = Float64Array.from({ length: 2 * POWER_OFFSET }, (_, at) => Number(`1e${at - POWER_OFFSET}`));

/** A vocabulary as it is written in Moses files, with the byte order that they are sorted in. */
export interface Spelling {
  /** UTF-8 of each word and a space, end to end. */
  bytes: Uint8Array;
  starts: Int32Array;
  ranks: Int32Array;
  /** The rank of `|||`, which ends a phrase. */
  endRank: number;
}

export function spellingOf(words: string[]): Spelling {
  const spelt = [...words, '|||'].map((word) => Buffer.from(`${word} `));
  const starts = sharedArray(Int32Array, spelt.length + 1);
  spelt.forEach(({ length }, word) => {
    starts[word + 1] = starts[word] + length;
  });
  const bytes = sharedArray(Uint8Array, starts[spelt.length]);
  bytes.set(Buffer.concat(spelt));
  // One character a byte, so that strings compare as the bytes do.
  const keys = spelt.map((word) => word.toString('latin1'));
  const ranks = sharedArray(Int32Array, spelt.length);
  [...keys.keys()]
    .sort((one, other) => (keys[one] < keys[other] ? -1 : 1))
    .forEach((word, rank) => {
      ranks[word] = rank;
    });
  return { bytes, starts, ranks, endRank: ranks[words.length] };
}

/** Writes table rows straight to bytes: a full table has a hundred million numbers. */
export class RowWriter {
  private bytes: Buffer = Buffer.allocUnsafe(2 ** 20);
  private size = 0;

  /** Call before each row, with at least as much as its numbers and marks take. */
  reserve(room: number): void {
    if (this.size + room <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe((this.size + room) * 2);
    this.bytes.copy(larger, 0, 0, this.size);
    this.bytes = larger;
  }

  /** What was written since the last call. It lasts until the next write. */
  take(): Buffer {
    const written = this.bytes.subarray(0, this.size);
    this.size = 0;
    return written;
  }

  ascii(text: string): void {
    for (let at = 0; at < text.length; at++) this.bytes[this.size++] = text.charCodeAt(at);
  }

  /** Writes the words and `||| `, and leaves `room` after them. */
  phrase({ bytes, starts }: Spelling, words: Int32Array, start: number, length: number, room: number): void {
    for (let at = 0; at <= length; at++) {
      const word = at < length ? words[start + at] : starts.length - 2;
      const end = starts[word + 1];
      this.reserve(end - starts[word] + room);
      const out = this.bytes;
      let size = this.size;
      for (let from = starts[word]; from < end; from++) out[size++] = bytes[from];
      this.size = size;
    }
  }

  whole(value: number): void {
    if (value >= 10) this.whole((value / 10) | 0);
    this.bytes[this.size++] = DIGIT_ZERO + (value % 10);
  }

  /** Writes exp(logarithm) as C's `%g` does, then a space. */
  probability(logarithm: number): void {
    const bounded = Math.min(Math.max(logarithm, LOWEST_LOG), -LOWEST_LOG);
    let exponent = Math.floor(bounded * Math.LOG10E);
    let digits = (Math.exp(bounded) * POWERS_OF_TEN[POWER_OFFSET + SIGNIFICANT_DIGITS - 1 - exponent] + 0.5) | 0;
    if (digits >= 1_000_000) {
      digits = 100_000;
      exponent++;
    }
    const isPlain = exponent >= -4 && exponent < SIGNIFICANT_DIGITS;
    const wholeDigits = isPlain ? exponent + 1 : 1;
    let count = SIGNIFICANT_DIGITS;
    for (; count > wholeDigits && digits % 10 === 0; count--) digits = (digits / 10) | 0;

    const { bytes } = this;
    if (wholeDigits <= 0) bytes[this.size++] = DIGIT_ZERO;
    const decimals = count - wholeDigits;
    const end = this.size + Math.max(wholeDigits, 0) + (decimals > 0 ? decimals + 1 : 0);
    for (let at = end - 1; at >= this.size; at--) {
      if (decimals > 0 && at === end - 1 - decimals) bytes[at--] = POINT;
      if (at < this.size) break;
      const rest = (digits / 10) | 0;
      bytes[at] = DIGIT_ZERO + digits - rest * 10;
      digits = rest;
    }
    this.size = end;
    if (!isPlain) {
      this.ascii(exponent < 0 ? 'e-' : 'e+');
      if (Math.abs(exponent) < 10) bytes[this.size++] = DIGIT_ZERO;
      this.whole(Math.abs(exponent));
    }
    bytes[this.size++] = SPACE;
  }

  /** Ends the row in place of the last space. */
  endRow(): void {
    this.size--;
    this.ascii('\n');
  }
}
