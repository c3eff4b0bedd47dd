import { isWhiteSpace, type Scanner } from './scanner.js';
import { TokenIds } from './token-ids.js';

/** Turns a line into integers, equal for equal tokens. */
export type Encoder = (line: string) => Int32Array;

const POOL_SIZE = 2 ** 14;
let pool = new Int32Array(0);
let used = 0;

/** A view of a shared block costs a fraction of a typed array of its own. */
function allocate(length: number): Int32Array {
  if (used + length > pool.length) {
    pool = new Int32Array(Math.max(POOL_SIZE, length));
    used = 0;
  }
  used += length;
  return pool.subarray(used - length, used);
}

export function wordEncoder(scanner: Scanner, words: TokenIds = new TokenIds()): Encoder {
  return (line) => {
    const ids = allocate(scanner.scan(line));
    words.number(scanner.units, scanner.bounds, ids);
    return ids;
  };
}

/** The code points of a line, without its white space. */
export function encodeCharacters(line: string): Int32Array {
  const points = allocate(line.length);
  let count = 0;
  for (let at = 0; at < line.length; at++) {
    const point = line.codePointAt(at) as number;
    if (point > 0xffff) at++;
    if (!isWhiteSpace(point)) points[count++] = point;
  }
  return points.subarray(0, count);
}
