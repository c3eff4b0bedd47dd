const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** A decimal number, or NaN. `Number` alone would accept an empty field or `0x10`. */
export function parseDecimal(text: string): number {
  return DECIMAL.test(text) ? Number(text) : Number.NaN;
}

export function sumBy<Item>(items: ArrayLike<Item>, termOf: (item: Item, index: number) => number): number {
  let total = 0;
  for (let at = 0; at < items.length; at++) total += termOf(items[at], at);
  return total;
}

export const sum = (values: ArrayLike<number>): number => sumBy(values, (value) => value);

export const mean = (values: ArrayLike<number>): number => sum(values) / values.length;

export function dot(one: ArrayLike<number>, other: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < one.length; at++) total += one[at] * other[at];
  return total;
}

/** A gain or loss in points, with its sign. */
export const signed = (value: number): string => `${value < 0 ? '' : '+'}${value.toFixed(2)}`;

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));
