import type { Rows } from '../../core/rows.js';
import { tf } from '../../core/tf-idf.js';
import { BLOCKS, type EvidenceMix, type LatentTopics, type Weighting } from './model.js';
import { STYLE_MEASURES } from './style-measures.js';

/** A document's sparse vector: `values[start … end)` belong to `features[start … end)`. */
export interface SparseVector {
  features: Int32Array;
  values: Float32Array;
  start: number;
  end: number;
}

/** The vectors of many documents. */
export interface DocumentMatrix {
  features: Rows;
  values: Float32Array;
  /** A row of raw style measures per document. */
  style: Float32Array;
}

export function vectorAt({ features, values }: DocumentMatrix, document: number): SparseVector {
  return { features: features.values, values, start: features.starts[document], end: features.starts[document + 1] };
}

export const styleAt = ({ style }: DocumentMatrix, document: number): Float32Array =>
  style.subarray(document * STYLE_MEASURES, (document + 1) * STYLE_MEASURES);

/** In the order of the blocks. */
export const blockShares = (mix: EvidenceMix): number[] => [mix.words, mix.wordParts, mix.patterns, mix.opening];

const DAMPED = Float64Array.from({ length: 256 }, (_, count) => tf(count));
const blockScales = new Float64Array(BLOCKS);

/** Turns counts into sublinear tf-idf in place, and scales each block to its share. */
export function weighCounts({ features, values, start, end }: SparseVector, { blockOf, idf, mix }: Weighting): void {
  blockScales.fill(0);
  for (let at = start; at < end; at++) {
    const count = values[at];
    const value = (count < DAMPED.length ? DAMPED[count | 0] : tf(count)) * idf[features[at]];
    values[at] = value;
    blockScales[blockOf[features[at]]] += value * value;
  }
  const shares = blockShares(mix);
  for (let block = 0; block < BLOCKS; block++) blockScales[block] = Math.sqrt(shares[block] / blockScales[block]);
  for (let at = start; at < end; at++) values[at] *= blockScales[blockOf[features[at]]];
}

const ROWS_AT_ONCE = 6;
let heldRows = new Int32Array(0);
let heldValues = new Float64Array(0);

/** Holds the entries that have a row in the table, padded with zeros to a whole group, and returns their number. */
function holdRows({ features, values, start, end }: SparseVector, rowCount: number, width: number): number {
  if (end - start + ROWS_AT_ONCE > heldRows.length) {
    heldRows = new Int32Array(2 * (end - start + ROWS_AT_ONCE));
    heldValues = new Float64Array(heldRows.length);
  }
  const rows = heldRows;
  const factors = heldValues;
  let size = 0;
  for (let at = start; at < end; at++) {
    if (features[at] >= rowCount) continue;
    rows[size] = features[at] * width;
    factors[size++] = values[at];
  }
  for (let at = size; at < size + ROWS_AT_ONCE; at++) rows[at] = factors[at] = 0;
  return size;
}

/** Adds to `sums` each row of `table` times its feature's value. Features past the end of the table are passed over. */
export function addRows(vector: SparseVector, table: Float32Array, sums: Float64Array): void {
  const width = sums.length;
  const size = holdRows(vector, (table.length / width) | 0, width);
  const rows = heldRows;
  const factors = heldValues;
  // Several rows at once spare loads and stores of the sums, and their cache misses overlap.
  for (let at = 0; at < size; at += ROWS_AT_ONCE) {
    const row0 = rows[at];
    const row1 = rows[at + 1];
    const row2 = rows[at + 2];
    const row3 = rows[at + 3];
    const row4 = rows[at + 4];
    const row5 = rows[at + 5];
    const factor0 = factors[at];
    const factor1 = factors[at + 1];
    const factor2 = factors[at + 2];
    const factor3 = factors[at + 3];
    const factor4 = factors[at + 4];
    const factor5 = factors[at + 5];
    for (let column = 0; column < width; column++) {
      sums[column] +=
        factor0 * table[(row0 + column) | 0] +
        factor1 * table[(row1 + column) | 0] +
        factor2 * table[(row2 + column) | 0] +
        factor3 * table[(row3 + column) | 0] +
        factor4 * table[(row4 + column) | 0] +
        factor5 * table[(row5 + column) | 0];
    }
  }
}

/** The transpose of `addRows`: adds `amounts`, times each feature's value, to its row of `table`. */
export function spreadToRows(
  { features, values, start, end }: SparseVector,
  amounts: Float64Array,
  table: Float32Array,
): void {
  const width = amounts.length;
  for (let at = start; at < end; at++) {
    const row = features[at] * width;
    const value = values[at];
    if (row < table.length)
      for (let column = 0; column < width; column++) table[row + column] += value * amounts[column];
  }
}

const FURTHEST_DEVIATION = 3;
export const BIAS_VALUE = 0.5;

/** Makes the dense part of a document's vector: its standardised style, its topics and a constant for the bias. */
export class DenseEncoder {
  readonly vector: SparseVector;
  /** What the last document's projection on the topics was multiplied by. */
  topicScale = 0;
  private readonly projection: Float64Array;

  constructor(
    private readonly weighting: Weighting,
    private readonly topics: LatentTopics,
  ) {
    const size = STYLE_MEASURES + topics.dimensions + 1;
    const features = Int32Array.from({ length: size }, (_, index) => index);
    this.vector = { features, values: new Float32Array(size).fill(BIAS_VALUE), start: 0, end: size };
    this.projection = new Float64Array(topics.dimensions);
  }

  /** `echo` is taken off the projection, so that a training document looks as a new one would. */
  encode(sparse: SparseVector, style: Float32Array, echo?: Float64Array): SparseVector {
    const { mix, styleMeans, styleDeviations } = this.weighting;
    const { projection } = this;
    const { values } = this.vector;
    const styleScale = Math.sqrt(mix.style / STYLE_MEASURES);
    for (let measure = 0; measure < STYLE_MEASURES; measure++) {
      const deviations = (style[measure] - styleMeans[measure]) / styleDeviations[measure];
      values[measure] = styleScale * Math.max(-FURTHEST_DEVIATION, Math.min(FURTHEST_DEVIATION, deviations));
    }
    if (projection.length === 0) return this.vector;
    addRows(sparse, this.topics.loadings, projection.fill(0));
    if (echo) for (const [topic, value] of echo.entries()) projection[topic] -= value;
    let squares = 0;
    for (const value of projection) squares += value * value;
    this.topicScale = squares > 0 ? Math.sqrt(mix.topics / squares) : 0;
    for (let topic = 0; topic < projection.length; topic++) {
      values[STYLE_MEASURES + topic] = projection[topic] * this.topicScale;
    }
    return this.vector;
  }
}
