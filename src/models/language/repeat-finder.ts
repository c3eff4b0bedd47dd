import { powerOfTwoAbove, withRoom } from '../../core/arrays.js';

// An entry is a 64-bit fingerprint and a line.
const LINE = 2;
const ENTRY_SIZE = 3;
const BUCKET_BITS = 8;
/** An expected count is not trusted further than this. */
const MOST_RESERVED = 2 ** 24;

/**
 * Finds an n-gram that is listed twice, without keeping n-grams. Their fingerprints are dealt into buckets that each
 * fit in the processor's cache, which is several times as quick as one table.
 */
export class RepeatFinder {
  private readonly buckets: Int32Array[];
  private readonly sizes: Int32Array = new Int32Array(2 ** BUCKET_BITS);

  constructor(expected: number) {
    const entries = Math.ceil((1.1 * Math.min(expected, MOST_RESERVED)) / this.sizes.length);
    this.buckets = Array.from(this.sizes, () => new Int32Array(entries * ENTRY_SIZE));
  }

  /** `hash` is any further hash of the n-gram, which starts at `symbols[0]`. */
  add(symbols: Int32Array, length: number, hash: number, line: number): void {
    let first = 1;
    let second = 2;
    for (let at = 0; at < length; at++) {
      first = Math.imul(first ^ (first >>> 16) ^ symbols[at], 0x7feb352d);
      second = Math.imul((second ^ (second >>> 13)) + symbols[at], 0x846ca68b);
    }
    const index = hash >>> (32 - BUCKET_BITS);
    const at = this.sizes[index];
    if (at === this.buckets[index].length) this.buckets[index] = withRoom(this.buckets[index], at + ENTRY_SIZE);
    const bucket = this.buckets[index];
    bucket[at] = first;
    bucket[at + 1] = second;
    bucket[at + LINE] = line;
    this.sizes[index] = at + ENTRY_SIZE;
  }

  /** The line of a repeat, if there is one. */
  find(): number | undefined {
    const slots = new Int32Array(powerOfTwoAbove(Math.max(2, ...this.sizes)));
    for (const [index, bucket] of this.buckets.entries()) {
      const line = repeatIn(bucket, this.sizes[index], slots.fill(-1));
      if (line > 0) return line;
    }
    return undefined;
  }
}

function repeatIn(bucket: Int32Array, size: number, slots: Int32Array): number {
  const shift = Math.clz32(slots.length - 1);
  for (let at = 0; at < size; at += ENTRY_SIZE) {
    let slot = bucket[at] >>> shift;
    for (; slots[slot] >= 0; slot = (slot + 1) & (slots.length - 1)) {
      if (bucket[slots[slot]] === bucket[at] && bucket[slots[slot] + 1] === bucket[at + 1]) return bucket[at + LINE];
    }
    slots[slot] = at;
  }
  return 0;
}
