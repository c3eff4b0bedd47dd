/** Up to this many, insertion beats a radix sort. */
const FEW = 40;
const LEAST_DIGIT_BITS = 6;
const MOST_DIGIT_BITS = 11;

/** A stable sort of suffixes that share their first word, a word at a time, down to `deepest` words. */
export class SuffixSorter {
  private readonly positions: Int32Array;
  /** The word that each position is being sorted by, plus 1, as the end of a sentence is -1. */
  private readonly keys: Int32Array;
  private readonly sparePositions: Int32Array;
  private readonly spareKeys: Int32Array;
  private readonly cursors: Int32Array = new Int32Array(2 ** MOST_DIGIT_BITS);

  constructor(
    private readonly words: Int32Array,
    private readonly deepest: number,
    mostSuffixes: number,
  ) {
    this.positions = new Int32Array(mostSuffixes);
    this.keys = new Int32Array(mostSuffixes);
    this.sparePositions = new Int32Array(mostSuffixes);
    this.spareKeys = new Int32Array(mostSuffixes);
  }

  sort(suffixes: Int32Array, first: number, end: number): void {
    if (end - first < 2) return;
    const { positions } = this;
    for (let at = first; at < end; at++) positions[at - first] = suffixes[at];
    this.sortFrom(1, 0, end - first);
    for (let at = first; at < end; at++) suffixes[at] = positions[at - first];
  }

  private sortFrom(depth: number, first: number, end: number): void {
    const { words, positions, keys } = this;
    // A loop of reads alone lets their cache misses overlap.
    let usedBits = 0;
    for (let at = first; at < end; at++) {
      keys[at] = words[positions[at] + depth] + 1;
      usedBits |= keys[at];
    }
    if (end - first <= FEW) this.sortByInsertion(first, end);
    else this.sortByDigits(first, end, 32 - Math.clz32(usedBits));
    if (depth + 1 === this.deepest) return;
    for (let start = first, stop = first + 1; start < end; start = stop++) {
      while (stop < end && keys[stop] === keys[start]) stop++;
      if (stop - start > 1) this.sortFrom(depth + 1, start, stop);
    }
  }

  private sortByInsertion(first: number, end: number): void {
    const { positions, keys } = this;
    for (let at = first + 1; at < end; at++) {
      const key = keys[at];
      const position = positions[at];
      let place = at;
      for (; place > first && keys[place - 1] > key; place--) {
        keys[place] = keys[place - 1];
        positions[place] = positions[place - 1];
      }
      keys[place] = key;
      positions[place] = position;
    }
  }

  private sortByDigits(first: number, end: number, keyBits: number): void {
    const { positions, keys, sparePositions, spareKeys, cursors } = this;
    const digitBits = Math.max(LEAST_DIGIT_BITS, Math.min(MOST_DIGIT_BITS, 31 - Math.clz32(end - first)));
    const mask = (1 << digitBits) - 1;
    for (let shift = 0; shift < keyBits; shift += digitBits) {
      for (let digit = 0; digit <= mask; digit++) cursors[digit] = 0;
      for (let at = first; at < end; at++) {
        spareKeys[at] = keys[at];
        sparePositions[at] = positions[at];
        cursors[(keys[at] >>> shift) & mask]++;
      }
      for (let digit = 0, start = first; digit <= mask; digit++) {
        const count = cursors[digit];
        cursors[digit] = start;
        start += count;
      }
      for (let at = first; at < end; at++) {
        const place = cursors[(spareKeys[at] >>> shift) & mask]++;
        keys[place] = spareKeys[at];
        positions[place] = sparePositions[at];
      }
    }
  }
}
