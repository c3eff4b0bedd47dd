import { powerOfTwoAbove, withRoom } from '../../core/arrays.js';
import { hashNgram } from './ngram-sieve.js';

// A row is its symbols, then these fields.
export const PROBABILITY = 0;
export const BACKOFF = 1;
/** Where the row came from, for messages. */
export const LINE = 2;
const EXTRA_FIELDS = 3;

/** A declared count is not trusted further than this. */
const MOST_RESERVED_ROWS = 2 ** 24;

/** N-grams of one length, in any order. */
export class NgramRows {
  count = 0;
  readonly width: number;
  fields: Int32Array;
  /** `fields` seen as the natural logarithms that some of them are. */
  scores: Float32Array;

  constructor(
    readonly length: number,
    expected: number,
  ) {
    this.width = length + EXTRA_FIELDS;
    this.fields = new Int32Array(Math.min(expected, MOST_RESERVED_ROWS) * this.width);
    this.scores = new Float32Array(this.fields.buffer);
  }

  /** Adds the n-gram that starts at `symbols[from]`. */
  add(symbols: Int32Array, from: number, logProbability: number, logBackoff: number, line: number): void {
    const { length } = this;
    const at = this.count++ * this.width;
    if (at === this.fields.length) {
      this.fields = withRoom(this.fields, at + this.width);
      this.scores = new Float32Array(this.fields.buffer);
    }
    const { fields, scores } = this;
    for (let word = 0; word < length; word++) fields[at + word] = symbols[from + word];
    scores[at + length + PROBABILITY] = logProbability;
    scores[at + length + BACKOFF] = logBackoff;
    fields[at + length + LINE] = line;
  }
}

function areSame(first: Int32Array, firstAt: number, second: Int32Array, secondAt: number, length: number): boolean {
  for (let word = 0; word < length; word++) if (first[firstAt + word] !== second[secondAt + word]) return false;
  return true;
}

/** Hashing comes first, in a loop of its own, so that the table's cache misses can overlap. */
function hashRows({ fields, width, count }: NgramRows, skipped: number, length: number): Int32Array {
  const hashes = new Int32Array(count);
  for (let row = 0; row < count; row++) hashes[row] = hashNgram(fields, row * width + skipped, length);
  return hashes;
}

/** Finds the rows that are the contexts and suffixes of longer ones. */
export class RowFinder {
  /** Open-addressed table of row + 1. */
  private slots!: Int32Array;

  constructor(private readonly rows: NgramRows) {
    this.index();
  }

  /** The row of each longer row without its last word (`skipped` 0) or first (1). A pruned one is added, with NaN. */
  findAll(longer: NgramRows, skipped: number): Int32Array {
    const { rows } = this;
    const { length, width } = rows;
    const hashes = hashRows(longer, skipped, length);
    const found = hashes.map((hash) => this.slots[hash & (this.slots.length - 1)] - 1);
    for (let row = 0; row < longer.count; row++) {
      const from = row * longer.width + skipped;
      if (found[row] < 0 || !areSame(rows.fields, found[row] * width, longer.fields, from, length)) {
        found[row] = this.findOrAdd(longer.fields, from, hashes[row]);
      }
    }
    return found;
  }

  private findOrAdd(symbols: Int32Array, from: number, hash: number): number {
    const { rows, slots } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (areSame(rows.fields, (slots[slot] - 1) * rows.width, symbols, from, rows.length)) return slots[slot] - 1;
    }
    rows.add(symbols, from, Number.NaN, 0, 0);
    slots[slot] = rows.count;
    if (rows.count * 1.5 > slots.length) this.index();
    return rows.count - 1;
  }

  private index(): void {
    const hashes = hashRows(this.rows, 0, this.rows.length);
    const slots = new Int32Array(powerOfTwoAbove(hashes.length * 2 + 2));
    const mask = slots.length - 1;
    for (let row = 0; row < hashes.length; row++) {
      let slot = hashes[row] & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = row + 1;
    }
    this.slots = slots;
  }
}
