import { MaxHeap } from '../../../core/heap.js';
import { type Lattice, NONE, OPTION, PARENT, RECOMBINED } from './lattice.js';

/** A path that keeps the last `kept` hypotheses of `base`, takes `hypothesis`, and goes on by best predecessors. */
interface Detour {
  base: number[];
  kept: number;
  hypothesis: number;
}

/** The paths through a lattice from best to worst, each as its hypotheses from last to first. */
export function* pathsByScore(lattice: Lattice, best: number): Generator<number[]> {
  const heap = new MaxHeap();
  const detours: Detour[] = [{ base: [], kept: 0, hypothesis: best }];
  heap.push(0, 0);
  while (heap.size > 0) {
    const score = heap.topPriority;
    const { base, kept, hypothesis } = detours[heap.topItem];
    heap.pop();
    const path = base.slice(0, kept);
    for (let step = hypothesis; lattice.field(step, OPTION) !== NONE; step = lattice.field(step, PARENT))
      path.push(step);
    yield path;
    // Recombined hypotheses are chained in order, so each step offers only its next one, and no path is reached twice.
    for (let at = kept; at < path.length; at++) {
      const next = lattice.field(path[at], RECOMBINED);
      if (next === NONE) continue;
      heap.push(score + lattice.rank(next) - lattice.rank(path[at]), detours.length);
      detours.push({ base: path, kept: at, hypothesis: next });
    }
  }
}
