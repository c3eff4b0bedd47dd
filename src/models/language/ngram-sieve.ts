import { hashPair, powerOfTwoAbove } from '../../core/arrays.js';

const BITS_PER_TOKEN = 16;
const MOST_CELLS = 2 ** 24;

export function hashNgram(symbols: Int32Array, start: number, length: number): number {
  let hash = 0;
  for (let at = start; at < start + length; at++) hash = hashPair(hash, symbols[at]);
  return Math.imul(hash, 0x9e3779b1);
}

const cellOf = (hash: number, cells: Int32Array): number => (hash ^ (hash >>> 15)) & (cells.length - 1);
/** Two of the 32 bits of a cell. */
const bitsOf = (hash: number): number => (1 << (hash >>> 27)) | (1 << (Math.imul(hash, 0xc2b2ae35) >>> 27));

/**
 * Tells which n-grams of one length a text can use. It is a Bloom filter, so a few others pass too. Without the rest
 * the text keeps its scores, to the rounding of pruned rows, because backing off visits only parts of the text.
 */
export class NgramSieve {
  private readonly cells: Int32Array;

  constructor(text: Int32Array, length: number) {
    const cells = new Int32Array(Math.min(MOST_CELLS, powerOfTwoAbove((text.length * BITS_PER_TOKEN) / 32)));
    markNgrams(text, length, cells);
    this.cells = cells;
  }

  passes(hash: number): boolean {
    return (bitsOf(hash) & ~this.cells[cellOf(hash, this.cells)]) === 0;
  }
}

function markNgrams(text: Int32Array, length: number, cells: Int32Array): void {
  for (let start = 0; start + length <= text.length; start++) {
    const hash = hashNgram(text, start, length);
    cells[cellOf(hash, cells)] |= bitsOf(hash);
  }
}
