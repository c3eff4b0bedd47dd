import { hashPair, powerOfTwoAbove } from '../core/arrays.js';
import { InputError } from '../core/errors.js';
import { LINE, type NgramRows } from './ngram-rows.js';

const BITS_PER_TOKEN = 16;
const MOST_CELLS = 2 ** 24;
/** A declared count is not trusted further than this, and later rows are not checked for repeats. */
const MOST_CHECKED_ROWS = 2 ** 27;
const SLOTS_PER_ROW = 1.5;
const HASHES = 3;
/** Rows sifted together: enough to overlap cache misses, and few enough to stay in the cache. */
export const SIFTED_AT_ONCE = 256;

function hashNgram(symbols: Int32Array, start: number, length: number): number {
  let hash = 0;
  for (let at = start; at < start + length; at++) hash = hashPair(hash, symbols[at]);
  return Math.imul(hash, 0x9e3779b1);
}

const cellOf = (hash: number, cells: Int32Array): number => (hash ^ (hash >>> 15)) & (cells.length - 1);
/** Two of the 32 bits of a cell. */
const bitsOf = (hash: number): number => (1 << (hash >>> 27)) | (1 << (Math.imul(hash, 0xc2b2ae35) >>> 27));

/**
 * Drops the n-grams of one length that a text cannot use, as they are read. It is a Bloom filter, so a few others stay.
 * The text keeps its scores, to the rounding of pruned rows, because backing off visits only parts of the text.
 */
export class NgramSieve {
  private readonly cells: Int32Array;
  /** Open-addressed table of 64-bit fingerprints, by which a repeat is found even among dropped rows. */
  private readonly seen: Int32Array;
  private unchecked: number;
  private readonly hashes: Int32Array = new Int32Array(SIFTED_AT_ONCE * HASHES);
  private kept = 0;
  /** Keeps the compiler from removing the reads that only fetch memory. */
  fetched = 0;

  constructor(
    text: Int32Array,
    private readonly rows: NgramRows,
    declared: number,
    private readonly file: string,
  ) {
    const cells = new Int32Array(Math.min(MOST_CELLS, powerOfTwoAbove((text.length * BITS_PER_TOKEN) / 32)));
    for (let start = 0; start + rows.length <= text.length; start++) {
      const hash = hashNgram(text, start, rows.length);
      cells[cellOf(hash, cells)] |= bitsOf(hash);
    }
    this.cells = cells;
    this.unchecked = Math.min(declared, MOST_CHECKED_ROWS);
    this.seen = new Int32Array(2 * Math.ceil(this.unchecked * SLOTS_PER_ROW + 1));
  }

  /** Sifts the rows that were added since the last call, at most `SIFTED_AT_ONCE`. */
  sift(): void {
    const count = this.rows.count - this.kept;
    this.hashNewRows(count);
    const checked = Math.min(count, this.unchecked);
    this.unchecked -= checked;
    this.fetchMemory(checked);
    this.refuseRepeats(checked);
    this.dropUnused(count);
  }

  private hashNewRows(count: number): void {
    const { hashes, kept } = this;
    const { fields, width, length } = this.rows;
    for (let row = 0; row < count; row++) {
      const start = (kept + row) * width;
      let first = 1;
      let second = 2;
      for (let at = start; at < start + length; at++) {
        first = Math.imul(first ^ (first >>> 16) ^ fields[at], 0x7feb352d);
        second = Math.imul((second ^ (second >>> 13)) + fields[at], 0x846ca68b);
      }
      hashes[row * HASHES] = hashNgram(fields, start, length);
      hashes[row * HASHES + 1] = first | 1;
      hashes[row * HASHES + 2] = second;
    }
  }

  private slotOf(row: number): number {
    return 2 * (((this.hashes[row * HASHES] >>> 1) * this.seen.length * 2 ** -32) | 0);
  }

  /** With no branch in this loop, its cache misses overlap. */
  private fetchMemory(count: number): void {
    let fetched = 0;
    const { seen, cells, hashes } = this;
    for (let row = 0; row < count; row++)
      fetched ^= seen[this.slotOf(row)] ^ cells[cellOf(hashes[row * HASHES], cells)];
    this.fetched = fetched & 1;
  }

  private refuseRepeats(count: number): void {
    const { hashes, seen, rows } = this;
    for (let row = 0; row < count; row++) {
      const first = hashes[row * HASHES + 1];
      const second = hashes[row * HASHES + 2];
      let slot = this.slotOf(row);
      for (; seen[slot] !== 0; slot = slot + 2 === seen.length ? 0 : slot + 2) {
        if (seen[slot] !== first || seen[slot + 1] !== second) continue;
        const line = rows.fields[(this.kept + row) * rows.width + rows.length + LINE];
        throw new InputError(`this ${rows.length}-gram is listed twice`, { file: this.file, line });
      }
      seen[slot] = first;
      seen[slot + 1] = second;
    }
  }

  private dropUnused(count: number): void {
    const { hashes, cells, rows } = this;
    const { fields, width } = rows;
    let { kept } = this;
    for (let row = 0, from = kept * width; row < count; row++, from += width) {
      const hash = hashes[row * HASHES];
      if ((bitsOf(hash) & ~cells[cellOf(hash, cells)]) !== 0) continue;
      const to = kept++ * width;
      for (let field = 0; field < width; field++) fields[to + field] = fields[from + field];
    }
    this.kept = rows.count = kept;
  }
}
