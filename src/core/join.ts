import { type ArrayKind, sharedArray, type TypedArray } from './arrays.js';
import { InputError } from './errors.js';
import { MAX_ROW_VALUES, type Rows, rowCount } from './rows.js';

/** The arrays end to end, on shared memory. */
export function joinArrays<Values extends TypedArray>(arrays: Values[]): Values {
  const length = arrays.reduce((sum, values) => sum + values.length, 0);
  if (length > MAX_ROW_VALUES) throw new InputError(`the text has more than ${MAX_ROW_VALUES} words`);
  const joined = sharedArray(arrays[0].constructor as ArrayKind<Values>, length);
  let at = 0;
  for (const values of arrays) {
    joined.set(values, at);
    at += values.length;
  }
  return joined;
}

export function joinRows(pieces: Rows[]): Rows {
  if (pieces.length === 1) return pieces[0];
  const starts = sharedArray(
    Int32Array,
    pieces.reduce((sum, rows) => sum + rowCount(rows), 1),
  );
  let row = 0;
  for (const rows of pieces) {
    const shift = starts[row];
    for (let at = 1; at < rows.starts.length; at++) starts[++row] = shift + rows.starts[at];
  }
  return { values: joinArrays(pieces.map(({ values }) => values)), starts };
}

/** The same rows with each value `v` replaced by `replacements[v]`. */
export function renumberRows({ values, starts }: Rows, replacements: ArrayLike<number>): Rows {
  const renumbered = sharedArray(Int32Array, values.length);
  for (let at = 0; at < values.length; at++) renumbered[at] = replacements[values[at]];
  return { values: renumbered, starts };
}
