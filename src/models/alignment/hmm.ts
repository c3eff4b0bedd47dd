import { withRoom } from '../../core/arrays.js';
import { JUMP_ORIGIN, JUMP_RANGE } from './jumps.js';
import type { Lattice, LatticeSide } from './lattice.js';
import { MAX_ALIGNED_LENGTH } from './word-types.js';

/** States with a smaller share of the forward probability are dropped. */
const BEAM = 0.003;
const NONE = -1;

/**
 * One direction of the HMM of Vogel et al. (1996), over the cells of a lattice only. A state is the position last
 * linked. It is reached by linking the next word to it, or kept from the step before if that word stays unlinked.
 */
export class SparseHmm {
  /** Expected jumps so far, by `JUMP_ORIGIN` + distance. */
  readonly jumpCounts: Float64Array = new Float64Array(JUMP_RANGE);
  private readonly jumpSums: Float64Array = new Float64Array(JUMP_RANGE + 1);
  /** By position + 1. */
  private readonly jumpScales: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH + 1);
  private readonly latestState: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH + 1);
  /** By step. */
  private readonly firstCell: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH);
  private readonly firstState: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH + 2);
  private readonly stepScales: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  /** By cell. */
  private nextCell: Int32Array = new Int32Array(0);
  /** By state. */
  private positions: Int32Array = new Int32Array(0);
  private cells: Int32Array = new Int32Array(0);
  private keptFrom: Int32Array = new Int32Array(0);
  private forward: Float64Array = new Float64Array(0);
  private leaving: Float64Array = new Float64Array(0);
  private backward: Float64Array = new Float64Array(0);

  /** `emitted` is the side whose words are explained, and `hidden` the side whose positions explain them. */
  constructor(
    private readonly lattice: Lattice,
    private readonly emitted: LatticeSide,
    private readonly hidden: LatticeSide,
    private readonly jumps: Float64Array,
  ) {
    for (let index = 0; index < JUMP_RANGE; index++)
      this.jumpSums[index + 1] = this.jumpSums[index] + this.jumps[index];
  }

  /** Replaces the posteriors of the emitted side. */
  infer(): void {
    this.prepare();
    for (let step = 0; step < this.emitted.length; step++) this.stepForward(step);
    this.leaveSentence();
    for (let step = this.emitted.length - 1; step >= 0; step--) this.stepBackward(step);
  }

  private prepare(): void {
    const { emitted, hidden, firstCell, jumpSums } = this;
    const states = emitted.length * (hidden.length + 1) + 1;
    if (states > this.positions.length) this.grow(states);
    for (let step = 0; step < emitted.length; step++) firstCell[step] = NONE;
    for (let cell = this.lattice.size - 1; cell >= 0; cell--) {
      this.nextCell[cell] = firstCell[emitted.positions[cell]];
      firstCell[emitted.positions[cell]] = cell;
    }
    for (let position = -1; position < hidden.length; position++) {
      const toFirst = JUMP_ORIGIN - position;
      this.jumpScales[position + 1] = 1 / (jumpSums[toFirst + hidden.length + 1] - jumpSums[toFirst]);
      this.latestState[position + 1] = NONE;
    }
    this.positions[0] = -1;
    this.forward[0] = 1;
    this.firstState[1] = 1;
  }

  private grow(states: number): void {
    this.nextCell = withRoom(this.nextCell, states);
    this.positions = withRoom(this.positions, states);
    this.cells = withRoom(this.cells, states);
    this.keptFrom = withRoom(this.keptFrom, states);
    this.forward = withRoom(this.forward, states);
    this.leaving = withRoom(this.leaving, states);
    this.backward = withRoom(this.backward, states);
  }

  private stepForward(step: number): void {
    const { positions, cells, keptFrom, forward, leaving, backward, nextCell, jumps, latestState } = this;
    const { positions: cellPositions, scales } = this.hidden;
    const { posteriors } = this.emitted;
    const { weights } = this.lattice;
    const first = this.firstState[step];
    const end = this.firstState[step + 1];
    const unlinked = this.emitted.unlinked[step];
    let total = 0;
    for (let state = first; state < end; state++) {
      leaving[state] = forward[state] * this.jumpScales[positions[state] + 1];
      backward[state] = 0;
      total += forward[state] * unlinked;
    }
    for (let cell = this.firstCell[step]; cell !== NONE; cell = nextCell[cell]) {
      const position = cellPositions[cell];
      let arriving = 0;
      for (let state = first; state < end; state++) {
        arriving += leaving[state] * jumps[JUMP_ORIGIN + position - positions[state]];
      }
      posteriors[cell] = arriving * weights[cell] * scales[position];
      total += posteriors[cell];
    }
    const scale = 1 / total;
    // In a long sentence even the best state may have a small share.
    const beam = Math.min(BEAM, 0.25 / this.hidden.length);
    let size = end;
    for (let cell = this.firstCell[step]; cell !== NONE; cell = nextCell[cell]) {
      const share = posteriors[cell] * scale;
      posteriors[cell] = share < beam ? 0 : share;
      if (share < beam) continue;
      positions[size] = cellPositions[cell];
      cells[size] = cell;
      keptFrom[size] = NONE;
      forward[size] = share;
      latestState[cellPositions[cell] + 1] = size++;
    }
    for (let state = first; state < end; state++) {
      const share = forward[state] * unlinked * scale;
      const linked = latestState[positions[state] + 1];
      if (linked >= end) {
        forward[linked] += share;
        keptFrom[linked] = state;
      } else if (share >= beam) {
        positions[size] = positions[state];
        cells[size] = NONE;
        keptFrom[size] = state;
        forward[size++] = share;
      }
    }
    this.stepScales[step] = scale;
    this.firstState[step + 2] = size;
  }

  private leaveSentence(): void {
    const { positions, forward, backward } = this;
    const first = this.firstState[this.emitted.length];
    const end = this.firstState[this.emitted.length + 1];
    let total = 0;
    for (let state = first; state < end; state++) {
      const position = positions[state];
      backward[state] = this.jumps[JUMP_ORIGIN + this.hidden.length - position] * this.jumpScales[position + 1];
      total += forward[state] * backward[state];
    }
    for (let state = first; state < end; state++) backward[state] /= total;
  }

  private stepBackward(step: number): void {
    const { positions, cells, keptFrom, leaving, backward, jumps, jumpCounts, jumpScales } = this;
    const { posteriors } = this.emitted;
    const first = this.firstState[step];
    const end = this.firstState[step + 1];
    const scale = this.stepScales[step];
    const unlinked = this.emitted.unlinked[step] * scale;
    for (let next = end, last = this.firstState[step + 2]; next < last; next++) {
      if (keptFrom[next] !== NONE) backward[keptFrom[next]] += backward[next] * unlinked;
      const cell = cells[next];
      if (cell === NONE) continue;
      posteriors[cell] *= backward[next];
      const position = positions[next];
      const onward = backward[next] * this.lattice.weights[cell] * this.hidden.scales[position] * scale;
      for (let state = first; state < end; state++) {
        const jump = JUMP_ORIGIN + position - positions[state];
        const through = onward * jumps[jump];
        backward[state] += through * jumpScales[positions[state] + 1];
        jumpCounts[jump] += through * leaving[state];
      }
    }
  }
}
