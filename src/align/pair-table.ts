import { sharedArray, sharedCopy, withRoom } from '../core/arrays.js';

/** Expected links between types. Source type `s` owns `starts[s] … starts[s + 1]`. */
export interface PairCounts {
  starts: Int32Array;
  targets: Int32Array;
  counts: Float32Array;
}

export class PairCountsBuilder {
  private readonly starts: number[] = [0];
  private targets: Int32Array = new Int32Array(1024);
  private counts: Float32Array = new Float32Array(1024);
  private size = 0;

  add(target: number, count: number): void {
    if (this.size === this.targets.length) {
      this.targets = withRoom(this.targets, this.size + 1);
      this.counts = withRoom(this.counts, this.size + 1);
    }
    this.targets[this.size] = target;
    this.counts[this.size++] = count;
  }

  endSource(): void {
    this.starts.push(this.size);
  }

  finish(): PairCounts {
    return {
      starts: sharedCopy(Int32Array.from(this.starts)),
      targets: sharedCopy(this.targets, this.size),
      counts: sharedCopy(this.counts, this.size),
    };
  }
}

/**
 * Pair counts laid out for lookup: a small open-addressed table for each source type, so that all lookups for a rare
 * word fall in a few cache lines. Both directions of alignment read the same entry.
 */
export interface PairTable {
  /** The first slot of each source type. Each has a power of two of them. */
  starts: Int32Array;
  /** Target type + 1, or 0 in a free slot. */
  keys: Int32Array;
  weights: Float32Array;
}

/** The slot of `target` in the table of one source type, or the free slot where it would go. */
export function slotOf(keys: Int32Array, firstSlot: number, mask: number, target: number): number {
  const key = (target + 1) | 0;
  for (let probe = Math.imul(key, 0x9e3779b1) >> 8; ; probe = (probe + 1) | 0) {
    const slot = (firstSlot + (probe & mask)) | 0;
    const found = keys[slot];
    // Negative only for another key. One test for both a hit and a miss spares a branch that cannot be predicted.
    if ((((0 - (found ^ key)) | 0) & ((0 - found) | 0)) >= 0) return slot;
  }
}

/** A run of source types, from `firstSource` on. */
export interface PairPart extends PairCounts {
  firstSource: number;
}

/** The sum of `parts`, which may overlap. */
export function buildPairTable(parts: PairPart[], sourceTypes: number): PairTable {
  const sizes = new Int32Array(sourceTypes);
  for (const { firstSource, starts } of parts) {
    for (let row = 0; row + 1 < starts.length; row++) sizes[firstSource + row] += starts[row + 1] - starts[row];
  }
  const firstSlots = sharedArray(Int32Array, sourceTypes + 1);
  for (let source = 0; source < sourceTypes; source++) {
    // Most lookups miss, and a miss is quick only in a table that is at least half empty.
    firstSlots[source + 1] = firstSlots[source] + (1 << (32 - Math.clz32(sizes[source] * 2)));
  }
  const keys = sharedArray(Int32Array, firstSlots[sourceTypes]);
  const weights = sharedArray(Float32Array, keys.length);
  for (const { firstSource, starts, targets, counts } of parts) {
    for (let row = 0; row + 1 < starts.length; row++) {
      const first = firstSlots[firstSource + row];
      const mask = firstSlots[firstSource + row + 1] - first - 1;
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        const slot = slotOf(keys, first, mask, targets[at]);
        keys[slot] = targets[at] + 1;
        weights[slot] += counts[at];
      }
    }
  }
  return { starts: firstSlots, keys, weights };
}

/** The pairs of `table` whose value, `values[slot] × scale`, is at least `least`. */
export function pairsOf(table: PairTable, values: Uint32Array | Float32Array, scale: number, least: number): PairPart {
  const { starts, keys } = table;
  const pairs = new PairCountsBuilder();
  for (let source = 0; source + 1 < starts.length; source++) {
    for (let slot = starts[source], end = starts[source + 1]; slot < end; slot++) {
      if (values[slot] * scale >= least) pairs.add(keys[slot] - 1, values[slot] * scale);
    }
    pairs.endSource();
  }
  return { ...pairs.finish(), firstSource: 0 };
}
