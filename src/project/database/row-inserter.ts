import type { Connection } from './database.js';

/** Running a statement costs as much as storing a row, so each takes many. */
const ROWS_AT_ONCE = 32;

/** Stores rows that are given as their values end to end. */
export type RowInserter = (values: unknown[]) => void;

/** `command` is a statement up to its `VALUES`, for rows of `columns` values. */
export function rowInserter(db: Connection, command: string, columns: number): RowInserter {
  const row = `(${new Array(columns).fill('?')})`;
  const [one, many] = [1, ROWS_AT_ONCE].map((rows) => db.prepare(`${command} VALUES ${new Array(rows).fill(row)}`));
  const size = columns * ROWS_AT_ONCE;
  return (values) => {
    let at = 0;
    for (; at + size <= values.length; at += size) many.run(...values.slice(at, at + size));
    for (; at < values.length; at += columns) one.run(...values.slice(at, at + columns));
  };
}
