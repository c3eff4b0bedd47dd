import { type Rows, RowsBuilder } from '../core/rows.js';
import { defineTask } from '../parallel/task.js';
import { countCooccurrences, type Occurrences } from './cooccurrence.js';
import { SparseHmm } from './hmm.js';
import { bucketJumps } from './jumps.js';
import { Lattice } from './lattice.js';
import type { PairPart } from './pair-table.js';
import type { Parameters } from './parameters.js';
import { type Symmetrization, Symmetrizer } from './symmetrize.js';
import { T } from './tune.js';
import type { TypedBitext } from './word-types.js';

/** Link counts by table slot, in whole units so that the order of addition cannot matter. */
export interface Tally {
  units: Uint32Array;
  unitsPerLink: number;
}

export type AlignStep =
  | { kind: 'cooccur'; occurrences: Occurrences }
  | { kind: 'count'; parameters: Parameters; tally: Tally; useHmm: boolean }
  | { kind: 'decode'; parameters: Parameters; method: Symmetrization };

/** A range of source types for `cooccur`, and of sentence pairs otherwise. */
export type AlignShard = AlignStep & { start: number; end: number };

export interface AlignResults {
  cooccur: PairPart;
  count: { sourceJumps: Float64Array; targetJumps: Float64Array };
  decode: Rows;
}

const LEAST_COUNT = T('LC', 0.002);
const POW = T('POW', 1);

/** Both directions learn from the product of their posteriors (Liang et al. 2006). */
function countAgreedLinks({ size, source, target, slots }: Lattice, keys: Int32Array, tally: Tally): void {
  for (let cell = 0; cell < size; cell++) {
    let agreed = source.posteriors[cell] * target.posteriors[cell];
    if (POW !== 1) agreed **= POW;
    if (agreed < LEAST_COUNT || keys[slots[cell]] === 0) continue;
    Atomics.add(tally.units, slots[cell], (agreed * tally.unitsPerLink + 0.5) | 0);
  }
}

export default defineTask<TypedBitext, AlignShard, AlignResults[keyof AlignResults]>('align', (text) => {
  const lattice = new Lattice(text);
  const symmetrizer = new Symmetrizer();
  return (shard) => {
    if (shard.kind === 'cooccur') return countCooccurrences(text, shard.occurrences, shard.start, shard.end);
    const { parameters } = shard;
    const overSource = new SparseHmm(lattice, lattice.target, lattice.source, parameters.source.jumps);
    const overTarget = new SparseHmm(lattice, lattice.source, lattice.target, parameters.target.jumps);
    const links = new RowsBuilder();
    for (let pair = shard.start; pair < shard.end; pair++) {
      lattice.load(pair, parameters);
      if (lattice.size > 0 && (shard.kind === 'decode' || shard.useHmm)) {
        overSource.infer();
        overTarget.infer();
      }
      if (shard.kind === 'decode') links.addRow(symmetrizer.decode(lattice, shard.method));
      else countAgreedLinks(lattice, parameters.table.keys, shard.tally);
    }
    if (shard.kind === 'decode') return links.finish();
    return { sourceJumps: bucketJumps(overSource.jumpCounts), targetJumps: bucketJumps(overTarget.jumpCounts) };
  };
});
