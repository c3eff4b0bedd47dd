import { withRoom } from '../core/arrays.js';
import type { Rows } from '../core/rows.js';
import { cellCount, cellSource, cellTarget } from './cells.js';
import { DIAGONAL, POSITION_STEPS } from './diagonal.js';
import { slotOf } from './pair-table.js';
import { BASE_WEIGHT, COGNATE_WEIGHT, type Parameters, type SideParameters } from './parameters.js';
import { MAX_ALIGNED_LENGTH, type TypedBitext, type TypedSide } from './word-types.js';

/** One side of the sentence pair in a lattice. */
export class LatticeSide {
  length = 0;
  /** By position. */
  readonly types: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH);
  /** By position: turns a cell's weight into the probability of its other word, given this one. */
  readonly scales: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  readonly unlinked: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  readonly sums: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  /** By cell: its position on this side. */
  positions: Int32Array = new Int32Array(0);
  /** By cell: the probability that this side's word comes from the cell's other word. */
  posteriors: Float64Array = new Float64Array(0);

  load({ sentences }: TypedSide, pair: number, { totals, unlinked }: SideParameters, cells: number): void {
    const first = sentences.starts[pair];
    this.length = sentences.starts[pair + 1] - first;
    for (let position = 0; position < this.length; position++) {
      const type = sentences.values[first + position];
      this.types[position] = type;
      this.scales[position] = 1 / totals[type];
      this.unlinked[position] = unlinked[type];
    }
    this.positions = withRoom(this.positions, cells);
    this.posteriors = withRoom(this.posteriors, cells);
  }
}

/** The cells of one sentence pair, with their weights and posteriors. */
export class Lattice {
  size = 0;
  readonly source: LatticeSide = new LatticeSide();
  readonly target: LatticeSide = new LatticeSide();
  weights: Float64Array = new Float64Array(0);
  /** By cell: its slot in the pair table, which is a free one if the table lacks the pair. */
  slots: Int32Array = new Int32Array(0);

  constructor(private readonly text: TypedBitext) {}

  load(pair: number, parameters: Parameters, cells: Rows, row: number): void {
    const { source, target, text } = this;
    const first = cells.starts[row];
    const size = cells.starts[row + 1] - first;
    this.size = size;
    this.weights = withRoom(this.weights, size);
    this.slots = withRoom(this.slots, size);
    source.load(text.source, pair, parameters.source, size);
    target.load(text.target, pair, parameters.target, size);
    const { starts, keys, weights } = parameters.table;
    const { values } = cells;
    for (let cell = 0; cell < size; cell++) {
      const packed = values[first + cell];
      const sourceType = source.types[cellSource(packed)];
      const targetType = target.types[cellTarget(packed)];
      const firstSlot = starts[sourceType];
      const slot = slotOf(keys, firstSlot, starts[sourceType + 1] - firstSlot - 1, targetType);
      // A link's own count is left out, so that a rare pair cannot vouch for itself.
      const others = weights[slot] - cellCount(packed);
      let weight = Math.max(0, others) + BASE_WEIGHT;
      if (text.source.spellings[sourceType] === text.target.spellings[targetType]) weight += COGNATE_WEIGHT;
      source.positions[cell] = cellSource(packed);
      target.positions[cell] = cellTarget(packed);
      this.slots[cell] = slot;
      this.weights[cell] = weight;
    }
  }

  /** Sets the posteriors of `emitted` by IBM Model 2 under a diagonal prior. */
  inferByDiagonal(emitted: LatticeSide, hidden: LatticeSide): void {
    const { sums, positions, posteriors } = emitted;
    const { size, weights } = this;
    const diagonal = DIAGONAL;
    const emittedStep = POSITION_STEPS / emitted.length;
    const hiddenStep = POSITION_STEPS / hidden.length;
    const origin = POSITION_STEPS + (emittedStep - hiddenStep + 1) / 2;
    for (let position = 0; position < emitted.length; position++) {
      sums[position] = emitted.unlinked[position] * hidden.length;
    }
    for (let cell = 0; cell < size; cell++) {
      const other = hidden.positions[cell];
      const prior = diagonal[(origin + positions[cell] * emittedStep - other * hiddenStep) | 0];
      posteriors[cell] = weights[cell] * hidden.scales[other] * prior;
      sums[positions[cell]] += posteriors[cell];
    }
    for (let cell = 0; cell < size; cell++) posteriors[cell] /= sums[positions[cell]];
  }
}
