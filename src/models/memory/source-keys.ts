import { crc32 } from 'node:zlib';
import { lowerBound } from '../../core/arrays.js';

/** A key is 22 bits of a text's hash above the 31 bits of its row, which a double holds exactly. */
const ROWS = 2 ** 31;

export const sourceKey = (source: string, row: number): number => (crc32(source) >>> 10) * ROWS + row;

/** The last `most` of the rows that may have this source, from ascending keys. */
export function rowsWithSource(keys: Float64Array, source: string, most: number): number[] {
  const first = sourceKey(source, 0);
  const end = lowerBound(keys, first + ROWS);
  return Array.from(keys.subarray(Math.max(lowerBound(keys, first), end - most), end), (key) => key - first);
}
