import { withRoom } from '../../core/arrays.js';
import type { Rows } from '../../core/rows.js';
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
  readonly spellings: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH);
  /** By position: turns a cell's weight into the probability of its other word, given this one. */
  readonly scales: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  readonly unlinked: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  readonly sums: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  /** By cell: its position on this side. */
  positions: Int32Array = new Int32Array(0);
  /** By cell: the probability that this side's word comes from the cell's other word. */
  posteriors: Float64Array = new Float64Array(0);

  load({ sentences, spellings }: TypedSide, pair: number, { totals, unlinked }: SideParameters): void {
    const first = sentences.starts[pair];
    this.length = sentences.starts[pair + 1] - first;
    for (let position = 0; position < this.length; position++) {
      const type = sentences.values[first + position];
      this.types[position] = type;
      this.spellings[position] = spellings[type];
      this.scales[position] = 1 / totals[type];
      this.unlinked[position] = unlinked[type];
    }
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
    if (size > this.slots.length) this.grow();
    source.load(text.source, pair, parameters.source);
    target.load(text.target, pair, parameters.target);
    const { starts, keys, weights: pairWeights } = parameters.table;
    const { values } = cells;
    const { slots, weights } = this;
    const { types: sourceTypes, spellings: sourceSpellings, positions: sourcePositions } = source;
    const { types: targetTypes, spellings: targetSpellings, positions: targetPositions } = target;
    for (let cell = 0; cell < size; cell++) {
      const packed = values[first + cell];
      const from = cellSource(packed);
      const to = cellTarget(packed);
      const firstSlot = starts[sourceTypes[from]];
      const slot = slotOf(keys, firstSlot, starts[sourceTypes[from] + 1] - firstSlot - 1, targetTypes[to]);
      // A link's own count is left out, so that a rare pair cannot vouch for itself.
      const others = pairWeights[slot] - cellCount(packed);
      const floor = sourceSpellings[from] === targetSpellings[to] ? COGNATE_WEIGHT : BASE_WEIGHT;
      sourcePositions[cell] = from;
      targetPositions[cell] = to;
      slots[cell] = slot;
      // The greater of 0 and `others`, with no branch to mispredict.
      weights[cell] = 0.5 * (others + Math.abs(others)) + floor;
    }
  }

  private grow(): void {
    this.weights = withRoom(this.weights, this.size);
    this.slots = withRoom(this.slots, this.size);
    for (const side of [this.source, this.target]) {
      side.positions = withRoom(side.positions, this.size);
      side.posteriors = withRoom(side.posteriors, this.size);
    }
  }

  /** Sets the posteriors of `emitted` by IBM Model 2 under a diagonal prior. */
  inferByDiagonal(emitted: LatticeSide, hidden: LatticeSide): void {
    const { sums, positions, posteriors } = emitted;
    const { size, weights } = this;
    const { positions: others, scales } = hidden;
    const diagonal = DIAGONAL;
    const emittedStep = POSITION_STEPS / emitted.length;
    const hiddenStep = POSITION_STEPS / hidden.length;
    const origin = POSITION_STEPS + (emittedStep - hiddenStep + 1) / 2;
    for (let position = 0; position < emitted.length; position++) {
      sums[position] = emitted.unlinked[position] * hidden.length;
    }
    for (let cell = 0; cell < size; cell++) {
      const other = others[cell];
      const prior = diagonal[(origin + positions[cell] * emittedStep - other * hiddenStep) | 0];
      posteriors[cell] = weights[cell] * scales[other] * prior;
      sums[positions[cell]] += posteriors[cell];
    }
    for (let position = 0; position < emitted.length; position++) sums[position] = 1 / sums[position];
    for (let cell = 0; cell < size; cell++) posteriors[cell] *= sums[positions[cell]];
  }
}
