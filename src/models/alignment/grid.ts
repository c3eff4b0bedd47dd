import { withRoom } from '../../core/arrays.js';
import { type Rows, RowsBuilder } from '../../core/rows.js';
import { packCell } from './cells.js';
import { DIAGONAL, POSITION_STEPS, relativePosition } from './diagonal.js';
import { slotOf } from './pair-table.js';
import { BASE_WEIGHT, COGNATE_WEIGHT, type Parameters } from './parameters.js';
import { MAX_ALIGNED_LENGTH, type TypedBitext } from './word-types.js';

/** A cell is plausible if its two posteriors under the diagonal model add up to this. */
const LEAST_POSTERIOR = 0.06;

/** Scores every pair of positions to find the few worth keeping. No later pass is quadratic in sentence length. */
export class GridScanner {
  private scores: Float32Array = new Float32Array(0);
  private readonly rowFactors: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  private readonly columnSums: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  private readonly columnScales: Float64Array = new Float64Array(MAX_ALIGNED_LENGTH);
  private readonly columnTypes: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH);
  private readonly columnSpellings: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH);
  private readonly columnPlaces: Int32Array = new Int32Array(MAX_ALIGNED_LENGTH);

  constructor(
    private readonly text: TypedBitext,
    private readonly parameters: Parameters,
  ) {}

  /** A row of cells for each sentence pair from `start` to `end`. */
  scan(start: number, end: number): Rows {
    const sourceStarts = this.text.source.sentences.starts;
    const targetStarts = this.text.target.sentences.starts;
    const cells = new RowsBuilder();
    for (let pair = start; pair < end; pair++) {
      const rows = sourceStarts[pair + 1] - sourceStarts[pair];
      const columns = targetStarts[pair + 1] - targetStarts[pair];
      if (rows * columns > this.scores.length) this.scores = withRoom(this.scores, rows * columns);
      this.loadColumns(targetStarts[pair], rows, columns);
      this.scoreRows(sourceStarts[pair], rows, columns);
      this.keepPlausible(sourceStarts[pair], rows, columns, cells);
      cells.endRow();
    }
    return cells.finish();
  }

  private loadColumns(first: number, rows: number, columns: number): void {
    const { sentences, spellings } = this.text.target;
    const { totals, unlinked } = this.parameters.target;
    for (let column = 0; column < columns; column++) {
      const type = sentences.values[first + column];
      this.columnTypes[column] = type;
      this.columnSpellings[column] = spellings[type];
      this.columnPlaces[column] = relativePosition(column, columns);
      this.columnScales[column] = 1 / totals[type];
      this.columnSums[column] = unlinked[type] * rows;
    }
  }

  private scoreRows(first: number, rows: number, columns: number): void {
    const { starts, keys, weights } = this.parameters.table;
    const { totals, unlinked } = this.parameters.source;
    const { sentences, spellings } = this.text.source;
    const { scores, columnTypes, columnSpellings, columnPlaces, columnSums, columnScales } = this;
    const diagonal = DIAGONAL;
    for (let row = 0, at = 0; row < rows; row++) {
      const type = sentences.values[first + row];
      const firstSlot = starts[type];
      const mask = starts[type + 1] - firstSlot - 1;
      const spelling = spellings[type];
      const origin = POSITION_STEPS - relativePosition(row, rows);
      const scale = 1 / totals[type];
      let rowSum = unlinked[type] * columns;
      for (let column = 0; column < columns; column++) {
        let weight = weights[slotOf(keys, firstSlot, mask, columnTypes[column])] + BASE_WEIGHT;
        if (spelling === columnSpellings[column]) weight += COGNATE_WEIGHT;
        const score = weight * diagonal[origin + columnPlaces[column]];
        scores[at++] = score;
        rowSum += score * columnScales[column];
        columnSums[column] += score * scale;
      }
      this.rowFactors[row] = 1 / rowSum;
    }
  }

  private keepPlausible(first: number, rows: number, columns: number, cells: RowsBuilder): void {
    const { scores, columnSums: columnFactors, columnScales } = this;
    for (let column = 0; column < columns; column++) columnFactors[column] = 1 / columnFactors[column];
    for (let row = 0, at = 0; row < rows; row++) {
      const rowFactor = this.rowFactors[row];
      const scale = 1 / this.parameters.source.totals[this.text.source.sentences.values[first + row]];
      for (let column = 0; column < columns; column++) {
        const posteriors = scores[at++] * (columnScales[column] * rowFactor + scale * columnFactors[column]);
        if (posteriors >= LEAST_POSTERIOR) cells.push(packCell(row, column, 0));
      }
    }
  }
}
