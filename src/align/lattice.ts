import { withRoom } from '../core/arrays.js';
import { DIAGONAL, POSITION_STEPS, relativePosition } from './diagonal.js';
import { hashTarget } from './pair-table.js';
import type { Parameters } from './parameters.js';
import { T } from './tune.js';
import { MAX_ALIGNED_LENGTH, type TypedBitext } from './word-types.js';

/** The weight of any pair, so that position can link words that never met. */
const BASE_WEIGHT = T('BASE', 0.001);
const COGNATE_WEIGHT = T('COG', 1);
/** A cell is kept if its two posteriors under the diagonal model add up to this. */
const LEAST_POSTERIOR = T('KEEP', 0.02);

/** One side of the sentence pair in a lattice. */
export class LatticeSide {
  length = 0;
  /** By position: the word's `SideParameters`. */
  readonly scales: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  readonly unlinked: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  /** By cell: its position on this side. */
  positions: Int32Array = new Int32Array(0);
  /** By cell: the probability that this side's word comes from the cell's other word. */
  posteriors: Float64Array = new Float64Array(0);
}

/** The plausible links ("cells") of one sentence pair, in order of source and then target position. */
export class Lattice {
  size = 0;
  readonly source: LatticeSide = new LatticeSide();
  readonly target: LatticeSide = new LatticeSide();
  weights: Float64Array = new Float64Array(0);
  /** By cell: its slot in the pair table, which is a free one if the table lacks the pair. */
  slots: Int32Array = new Int32Array(0);
  private gridScores: Float64Array = new Float64Array(0);
  private gridSlots: Int32Array = new Int32Array(0);
  private readonly rowFactors: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  private readonly columnFactors: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  private readonly columnKeys: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH);
  private readonly columnHashes: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH);
  private readonly columnSpellings: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH);
  private readonly columnPlaces: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH);

  constructor(private readonly text: TypedBitext) {}

  /** Fills the lattice, with the posteriors of IBM Model 2 under a diagonal prior. */
  load(pair: number, parameters: Parameters): void {
    const sourceStarts = this.text.source.sentences.starts;
    const targetStarts = this.text.target.sentences.starts;
    this.source.length = sourceStarts[pair + 1] - sourceStarts[pair];
    this.target.length = targetStarts[pair + 1] - targetStarts[pair];
    if (this.source.length * this.target.length > this.slots.length) this.grow();
    this.loadColumns(targetStarts[pair], parameters);
    this.scoreGrid(sourceStarts[pair], parameters);
    this.keepPlausible();
  }

  private grow(): void {
    const cells = this.source.length * this.target.length;
    this.gridScores = withRoom(this.gridScores, cells);
    this.gridSlots = withRoom(this.gridSlots, cells);
    this.weights = withRoom(this.weights, cells);
    this.slots = withRoom(this.slots, cells);
    for (const side of [this.source, this.target]) {
      side.positions = withRoom(side.positions, cells);
      side.posteriors = withRoom(side.posteriors, cells);
    }
  }

  private loadColumns(first: number, parameters: Parameters): void {
    const { sentences, spellings } = this.text.target;
    const { length, scales, unlinked } = this.target;
    for (let column = 0; column < length; column++) {
      const type = sentences.values[first + column];
      this.columnKeys[column] = type + 1;
      this.columnHashes[column] = hashTarget(type);
      this.columnSpellings[column] = spellings[type];
      this.columnPlaces[column] = relativePosition(column, length);
      scales[column] = parameters.target.scales[type];
      unlinked[column] = parameters.target.unlinked[type];
      this.columnFactors[column] = unlinked[column] * this.source.length;
    }
  }

  private scoreGrid(first: number, { table, source }: Parameters): void {
    const { starts, keys, weights } = table;
    const { sentences, spellings } = this.text.source;
    const { gridScores, gridSlots, columnKeys, columnHashes, columnSpellings, columnPlaces, columnFactors } = this;
    const { length: columns, scales: columnScales } = this.target;
    const rows = this.source.length;
    const diagonal = DIAGONAL;
    const base = BASE_WEIGHT;
    for (let row = 0, cell = 0; row < rows; row++) {
      const type = sentences.values[first + row];
      const firstSlot = starts[type];
      const mask = starts[type + 1] - firstSlot - 1;
      const spelling = spellings[type];
      const origin = POSITION_STEPS - relativePosition(row, rows);
      const scale = source.scales[type];
      let rowSum = source.unlinked[type] * columns;
      for (let column = 0; column < columns; column++, cell++) {
        const key = columnKeys[column];
        let probe = columnHashes[column] & mask;
        let found = keys[firstSlot + probe];
        // One test for "neither this key nor a free slot" spares a branch that cannot be predicted.
        while (Math.min(found ^ key, found) !== 0) {
          probe = (probe + 1) & mask;
          found = keys[firstSlot + probe];
        }
        let weight = weights[firstSlot + probe] + base;
        if (spelling === columnSpellings[column]) weight += COGNATE_WEIGHT;
        const score = weight * diagonal[origin + columnPlaces[column]];
        gridScores[cell] = score;
        gridSlots[cell] = firstSlot + probe;
        rowSum += score * columnScales[column];
        columnFactors[column] += score * scale;
      }
      this.source.scales[row] = scale;
      this.source.unlinked[row] = source.unlinked[type];
      this.rowFactors[row] = 1 / rowSum;
    }
    for (let column = 0; column < columns; column++) columnFactors[column] = 1 / columnFactors[column];
  }

  private keepPlausible(): void {
    const { source, target, gridScores, gridSlots, columnFactors, columnPlaces, weights, slots } = this;
    const { length: columns, scales: columnScales } = target;
    const least = LEAST_POSTERIOR;
    let size = 0;
    for (let row = 0, cell = 0; row < source.length; row++) {
      const rowFactor = this.rowFactors[row];
      const scale = source.scales[row];
      const origin = POSITION_STEPS - relativePosition(row, source.length);
      for (let column = 0; column < columns; column++, cell++) {
        const score = gridScores[cell];
        const ofSource = score * columnScales[column] * rowFactor;
        const ofTarget = score * scale * columnFactors[column];
        if (ofSource + ofTarget < least) continue;
        source.positions[size] = row;
        target.positions[size] = column;
        source.posteriors[size] = ofSource;
        target.posteriors[size] = ofTarget;
        weights[size] = score / DIAGONAL[origin + columnPlaces[column]];
        slots[size++] = gridSlots[cell];
      }
    }
    this.size = size;
  }
}
