import { type Rows, RowsBuilder } from '../../core/rows.js';
import { defineTask } from '../../core/threads/task.js';
import { packCell } from './cells.js';
import { countCooccurrences, type Occurrences } from './cooccurrence.js';
import { GridScanner } from './grid.js';
import { SparseHmm } from './hmm.js';
import { bucketJumps } from './jumps.js';
import { Lattice } from './lattice.js';
import { fillPairs, type PairPart, type PairTable, pairsOf, type SlotValues } from './pair-table.js';
import type { Parameters } from './parameters.js';
import type { Symmetrization } from './symmetrizations.js';
import { Symmetrizer } from './symmetrize.js';
import { type Tally, TallyWriter } from './tally.js';
import type { TypedBitext } from './word-types.js';

export type AlignStep =
  | { kind: 'cooccur'; occurrences: Occurrences }
  | { kind: 'count'; parameters: Parameters; tally: Tally; useHmm: boolean }
  | { kind: 'decode'; parameters: Parameters; method: Symmetrization };

/**
 * A pass has a range of source types for `cooccur`, and otherwise one of sentence pairs, with the cells that the last
 * pass kept. Between passes, `gather` takes counts out of one table and `fill` puts them into the next.
 */
export type AlignShard =
  | (AlignStep & { start: number; end: number; cells?: Rows })
  | { kind: 'gather'; table: PairTable; slots: SlotValues; start: number; end: number }
  | { kind: 'fill'; table: PairTable; part: PairPart };

export interface AlignResults {
  cooccur: PairPart;
  count: { cells: Rows; sourceJumps: Float64Array; targetJumps: Float64Array };
  decode: Rows;
}

const LEAST_COUNT = 0.005;
/** A cell goes on to the next pass if its two posteriors add up to this. */
const LEAST_POSTERIOR = 0.03;

/**
 * Both directions learn from the product of their posteriors (Liang et al. 2006). The cells that go on are written to
 * `kept` from `at`, and their end is returned.
 */
function countAgreedLinks(
  lattice: Lattice,
  keys: Int32Array,
  tally: TallyWriter,
  kept: Int32Array,
  at: number,
): number {
  const { size, slots } = lattice;
  const { positions: sources, posteriors: ofSource } = lattice.source;
  const { positions: targets, posteriors: ofTarget } = lattice.target;
  let end = at;
  for (let cell = 0; cell < size; cell++) {
    if (ofSource[cell] + ofTarget[cell] < LEAST_POSTERIOR) continue;
    const agreed = ofSource[cell] * ofTarget[cell];
    kept[end++] = packCell(sources[cell], targets[cell], agreed);
    if (agreed < LEAST_COUNT || keys[slots[cell]] === 0) continue;
    tally.add(slots[cell], agreed);
  }
  return end;
}

export default defineTask<TypedBitext, AlignShard, AlignResults[keyof AlignResults] | undefined>('align', (text) => {
  const lattice = new Lattice(text);
  const { source, target } = lattice;
  const symmetrizer = new Symmetrizer();
  return (shard) => {
    if (shard.kind === 'fill') return void fillPairs(shard.table, shard.part);
    const { start, end } = shard;
    if (shard.kind === 'gather') return pairsOf(shard.table, shard.slots, start, end);
    if (shard.kind === 'cooccur') return countCooccurrences(text, shard.occurrences, start, end);
    const { parameters, cells = new GridScanner(text, parameters).scan(start, end) } = shard;
    const overSource = new SparseHmm(lattice, target, source, parameters.source.jumps);
    const overTarget = new SparseHmm(lattice, source, target, parameters.target.jumps);
    const links = new RowsBuilder();
    const tally = shard.kind === 'count' ? new TallyWriter(shard.tally) : undefined;
    // Cells are thinned in place, since threads are slow to free shared memory.
    const keptStarts = new Int32Array(cells.starts.length);
    for (let pair = start; pair < end; pair++) {
      const row = pair - start;
      lattice.load(pair, parameters, cells, row);
      if (shard.kind === 'decode' || shard.useHmm) {
        overSource.infer();
        overTarget.infer();
      } else {
        lattice.inferByDiagonal(target, source);
        lattice.inferByDiagonal(source, target);
      }
      if (shard.kind === 'decode') links.addRow(symmetrizer.decode(lattice, shard.method));
      if (tally)
        keptStarts[row + 1] = countAgreedLinks(lattice, parameters.table.keys, tally, cells.values, keptStarts[row]);
    }
    if (shard.kind === 'decode') return links.finish();
    tally?.flush();
    cells.starts.set(keptStarts);
    const [sourceJumps, targetJumps] = [overSource.jumpCounts, overTarget.jumpCounts].map(bucketJumps);
    return { cells, sourceJumps, targetJumps };
  };
});
