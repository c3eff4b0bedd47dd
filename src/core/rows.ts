import { sharedArray, sharedCopy, withRoom } from './arrays.js';
import { InputError } from './errors.js';

/** Rows of integers laid end to end: sentences of word ids, or the links of each sentence pair. */
export interface Rows {
  values: Int32Array;
  /** Row `r` is `values[starts[r] … starts[r + 1])`. */
  starts: Int32Array;
}

/** Offsets are 32-bit, with room left for the markers that models add around sentences. */
export const MAX_ROW_VALUES = 2 ** 30;

export const rowCount = (rows: Rows): number => rows.starts.length - 1;

export const rowAt = (rows: Rows, row: number): Int32Array =>
  rows.values.subarray(rows.starts[row], rows.starts[row + 1]);

/** Where rows of these lengths start when laid end to end, on shared memory. */
export function startsOf(lengths: ArrayLike<number>): Int32Array {
  const starts = sharedArray(Int32Array, lengths.length + 1);
  for (let row = 0; row < lengths.length; row++) starts[row + 1] = starts[row] + lengths[row];
  return starts;
}

export class RowsBuilder {
  private values: Int32Array = new Int32Array(1024);
  private starts: Int32Array = new Int32Array(64);
  private size = 0;
  private rows = 0;

  push(value: number): void {
    if (this.size === this.values.length) {
      if (this.size >= MAX_ROW_VALUES) throw new InputError(`the text has more than ${MAX_ROW_VALUES} words`);
      this.values = withRoom(this.values, this.size + 1);
    }
    this.values[this.size++] = value;
  }

  endRow(): void {
    this.starts = withRoom(this.starts, this.rows + 2);
    this.starts[++this.rows] = this.size;
  }

  addRow(values: ArrayLike<number>): void {
    for (let at = 0; at < values.length; at++) this.push(values[at]);
    this.endRow();
  }

  /** The rows, on shared memory. */
  finish(): Rows {
    return { values: sharedCopy(this.values, this.size), starts: sharedCopy(this.starts, this.rows + 1) };
  }
}

export function rowsFrom(rows: Iterable<ArrayLike<number>>): Rows {
  const builder = new RowsBuilder();
  for (const row of rows) builder.addRow(row);
  return builder.finish();
}

/** A word link as one integer. Links sort by source position, then target position; both count from 0. */
export const packLink = (source: number, target: number): number => (source << 16) | target;
export const linkSource = (link: number): number => link >>> 16;
export const linkTarget = (link: number): number => link & 0xffff;
