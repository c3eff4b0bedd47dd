import { sharedArray, sharedCopy, withRoom } from '../../core/arrays.js';
import { startsOf } from '../../core/rows.js';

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

/** A table with no pairs yet, and room for those of `parts`. */
export function tableWithRoomFor(parts: PairPart[], sourceTypes: number): PairTable {
  const sizes = new Int32Array(sourceTypes);
  for (const { firstSource, starts } of parts) {
    for (let row = 0; row + 1 < starts.length; row++) sizes[firstSource + row] += starts[row + 1] - starts[row];
  }
  // Most lookups miss, and a miss is quick only in a table that is at least half empty.
  const starts = startsOf(sizes.map((size) => 1 << (32 - Math.clz32(size * 2))));
  const slots = starts[sourceTypes];
  return { starts, keys: sharedArray(Int32Array, slots), weights: sharedArray(Float32Array, slots) };
}

export function addPairs({ starts: firstSlots, keys, weights }: PairTable, part: PairPart): void {
  const { firstSource, starts, targets, counts } = part;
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

/** `addPairs` for source types that have none yet. Threads may fill different types of one table at once. */
export function fillPairs(table: PairTable, part: PairPart): void {
  const [first, end] = [table.starts[part.firstSource], table.starts[part.firstSource + part.starts.length - 1]];
  // The system maps fresh memory twice if it is read before it is written, and interrupts the other threads to do so.
  table.keys.fill(0, first, end);
  table.weights.fill(0, first, end);
  addPairs(table, part);
}

export function buildPairTable(pairs: PairPart, sourceTypes: number): PairTable {
  const table = tableWithRoomFor([pairs], sourceTypes);
  fillPairs(table, pairs);
  return table;
}

/** A value for each slot of a table, `values[slot] × scale`, and the least that a pair must have to be kept. */
export interface SlotValues {
  values: Uint32Array | Float32Array;
  scale: number;
  least: number;
}

/** The pairs of `table` that are kept, with their values, for the source types from `start` to `end`. */
export function pairsOf({ starts, keys }: PairTable, slots: SlotValues, start: number, end: number): PairPart {
  const pairs = new PairCountsBuilder();
  const { values, scale, least } = slots;
  for (let source = start; source < end; source++) {
    for (let slot = starts[source], last = starts[source + 1]; slot < last; slot++) {
      if (values[slot] * scale >= least) pairs.add(keys[slot] - 1, values[slot] * scale);
    }
    pairs.endSource();
  }
  return { ...pairs.finish(), firstSource: start };
}
