import { sharedArray, sharedCopy } from '../../core/arrays.js';
import { jumpWeights } from './jumps.js';
import type { PairPart, PairTable } from './pair-table.js';

/** What training has counted about one side. */
export interface SideCounts {
  /** Occurrences of each type. */
  frequencies: Int32Array;
  /** How many of them are expected to have a link. */
  linked: Float32Array;
  /** Expected jumps over this side's positions, by bucket. */
  jumps: Float64Array;
}

export interface SideParameters {
  /** A pair's weight over this is the probability of the other word, given this one. */
  totals: Float32Array;
  /** The probability of each type's appearing with no counterpart. */
  unlinked: Float32Array;
  /** The weight of each jump, by `JUMP_ORIGIN` + distance. */
  jumps: Float64Array;
}

export interface Parameters {
  table: PairTable;
  source: SideParameters;
  target: SideParameters;
}

/** The weight of any pair, so that position can link words that never met. */
export const BASE_WEIGHT = 0.001;
export const COGNATE_WEIGHT = 3;
const NULL_PROBABILITY = 0.06;
/** Keeps a rare word from claiming its whole sentence. */
const TOTAL_SMOOTHING = 1;
// Any word may go unlinked, even one that never has.
const UNLINKED_SHARE = 0.1;
const UNLINKED_COUNT = 0.1;

/** Sums of `parts` for each source type and each target type. */
export function linkedTotals(parts: PairPart[], sourceTypes: number, targetTypes: number): Float32Array[] {
  const bySource = new Float64Array(sourceTypes);
  const byTarget = new Float64Array(targetTypes);
  for (const { firstSource, starts, targets, counts } of parts) {
    for (let row = 0; row + 1 < starts.length; row++) {
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        bySource[firstSource + row] += counts[at];
        byTarget[targets[at]] += counts[at];
      }
    }
  }
  return [new Float32Array(bySource), new Float32Array(byTarget)];
}

/** The sum of counts from texts whose type ids agree, over `types` types. */
export function sumSideCounts(sides: SideCounts[], types: number): SideCounts {
  const sum = {
    frequencies: new Int32Array(types),
    linked: new Float32Array(types),
    jumps: new Float64Array(sides[0].jumps.length),
  };
  for (const side of sides) {
    for (const field of ['frequencies', 'linked', 'jumps'] as const) {
      const [from, into] = [side[field], sum[field]];
      for (let at = 0; at < from.length; at++) into[at] += from[at];
    }
  }
  return sum;
}

function sideParameters({ frequencies, linked, jumps }: SideCounts): SideParameters {
  const totals = sharedArray(Float32Array, linked.length);
  const unlinked = sharedArray(Float32Array, linked.length);
  let unlinkedTotal = 1;
  for (let type = 0; type < linked.length; type++) {
    const left = Math.max(0, frequencies[type] - linked[type]);
    totals[type] = linked[type] + left + TOTAL_SMOOTHING;
    unlinked[type] = left + UNLINKED_SHARE * frequencies[type] + UNLINKED_COUNT;
    unlinkedTotal += unlinked[type];
  }
  for (let type = 0; type < linked.length; type++) unlinked[type] *= NULL_PROBABILITY / unlinkedTotal;
  return { totals, unlinked, jumps: sharedCopy(jumpWeights(jumps)) };
}

export function parametersFrom(table: PairTable, source: SideCounts, target: SideCounts): Parameters {
  return { table, source: sideParameters(source), target: sideParameters(target) };
}
