/**
 * A plausible link of a sentence pair, in one integer: its source position, its target position, and the count that
 * the last pass gave it. Cells sort like links.
 */
const COUNT_UNITS = 2 ** 11 - 1;

export const packCell = (source: number, target: number, count: number): number =>
  (source << 21) | (target << 11) | (count * COUNT_UNITS);
export const cellSource = (cell: number): number => cell >>> 21;
export const cellTarget = (cell: number): number => (cell >>> 11) & 0x3ff;
export const cellCount = (cell: number): number => (cell & COUNT_UNITS) * (1 / COUNT_UNITS);
