import { type ArrayKind, sharedArray, type TypedArray, withRoom } from './arrays.js';
import { type Rows, RowsBuilder, rowCount, startsOf } from './rows.js';

/** A sparse matrix: `weights` runs parallel to `values`, which are the columns. */
export interface WeightedRows<Weights extends TypedArray = Int32Array> extends Rows {
  weights: Weights;
}

/** How often each id below `size` occurs. Negative ids are passed over. */
export function countIds(ids: Int32Array, size: number): Int32Array {
  const counts = new Int32Array(size);
  for (let at = 0; at < ids.length; at++) if (ids[at] >= 0) counts[ids[at]]++;
  return counts;
}

/** Replaces each id, in place. */
export function replaceIds(ids: Int32Array, replacements: Int32Array): void {
  for (let at = 0; at < ids.length; at++) ids[at] = replacements[ids[at]];
}

/** The ids that occur at least `least` times, commonest first. Ties go to the lower id. */
export function rankIds(counts: Int32Array, least: number): number[] {
  return [...counts.keys()].filter((id) => counts[id] >= least).sort((first, second) => counts[second] - counts[first]);
}

/** The distinct ids of each row, in order of appearance, weighted by their counts. Negative ids are passed over. */
export function countInRows(rows: Rows, size: number): WeightedRows {
  const { values, starts } = rows;
  const distinct = new RowsBuilder();
  const placeOf = new Int32Array(size).fill(-1);
  let counts = new Int32Array(0);
  let used = 0;
  for (let row = 0; row < rowCount(rows); row++) {
    const first = used;
    counts = withRoom(counts, used + Math.min(size, starts[row + 1] - starts[row]));
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const id = values[at];
      if (id < 0) continue;
      if (placeOf[id] < first) {
        placeOf[id] = used++;
        distinct.push(id);
      }
      counts[placeOf[id]]++;
    }
    distinct.endRow();
  }
  return { ...distinct.finish(), weights: counts.subarray(0, used) };
}

/** A row for each column, on shared memory. */
export function transpose<Weights extends TypedArray>(
  rows: WeightedRows<Weights>,
  columns: number,
): WeightedRows<Weights> {
  const starts = startsOf(countIds(rows.values, columns));
  const values = sharedArray(Int32Array, rows.values.length);
  const weights = sharedArray(rows.weights.constructor as ArrayKind<Weights>, values.length);
  const next = starts.slice();
  for (let row = 0; row < rowCount(rows); row++) {
    for (let at = rows.starts[row]; at < rows.starts[row + 1]; at++) {
      const place = next[rows.values[at]]++;
      values[place] = row;
      weights[place] = rows.weights[at];
    }
  }
  return { starts, values, weights };
}
