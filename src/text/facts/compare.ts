import { isConversion } from './conversions.js';
import { folded } from './lists.js';
import { hintsAt } from './number-words.js';
import { findQuantities, groupsOf, type Quantity } from './quantities.js';
import { isSameUnit } from './units.js';

export interface TextInLanguage {
  text: string;
  language: string;
}

/** The quantities, as typed and with their units, that only one of two texts states. */
export interface QuantityChanges {
  missing: string[];
  added: string[];
  /** Of those missing, the ones that the translation rightly gives in another unit. */
  converted: string[];
}

/** Bounds the work on a text with very many quantities. */
const MOST_CONVERSIONS = 20;

interface Side extends TextInLanguage {
  /** The quantities that have no counterpart yet. */
  open: Quantity[];
}

const typed = ({ start, end, unit }: Quantity, text: string): string =>
  text.slice(Math.min(start, unit?.start ?? start), Math.max(end, unit?.end ?? end));

/** The ways to read a quantity. Two that share one are the same. */
function readings(quantity: Quantity, text: string): string[] {
  const { kind, values, isDoubtful } = quantity;
  const [first, second] = values;
  if (kind === 'time') return [`${first % 24}:${second}`, ...(isDoubtful ? [`${(first + 12) % 24}:${second}`] : [])];
  // A version may have been taken for a decimal, and a bare number may be an hour.
  if (kind === 'code' && values.length === 2)
    return [values.join(' '), String(Number(text.slice(quantity.start, quantity.end).replace(',', '.')) || values)];
  return [values.join(' ')];
}

/** Takes the quantities that match from both sides, and returns those whose units differ. */
function pairUp(source: Side, target: Side, keysOf: (quantity: Quantity, text: string) => string[]): Quantity[][] {
  const waiting = new Map<string, Quantity[]>();
  for (const quantity of target.open.toReversed()) {
    for (const key of keysOf(quantity, target.text))
      waiting
        .set(key, waiting.get(key) ?? [])
        .get(key)
        ?.push(quantity);
  }
  const taken = new Set<Quantity>();
  const pairs: Quantity[][] = [];
  for (const quantity of source.open) {
    for (const key of keysOf(quantity, source.text)) {
      const rivals = waiting.get(key) ?? [];
      while (taken.has(rivals[rivals.length - 1])) rivals.pop();
      if (rivals.length === 0) continue;
      pairs.push([quantity, rivals[rivals.length - 1]]);
      taken.add(quantity).add(rivals[rivals.length - 1]);
      break;
    }
  }
  for (const side of [source, target]) side.open = side.open.filter((quantity) => !taken.has(quantity));
  return pairs;
}

const withUnits = (quantity: Quantity, text: string): string[] =>
  quantity.unit?.symbols.flatMap((symbol) => readings(quantity, text).map((key) => `${key} ${symbol}`)) ?? [];

/** The plain numbers that a quantity may be found as, when the other text takes it apart. */
function partsOf({ kind, values, start, end, scale }: Quantity, text: string): number[] {
  if (kind === 'time') return [values[0] % 12 || 12, ...(values[1] > 0 ? [values[1]] : [])];
  return kind === 'number' && !scale && / /.test(text.slice(start, end)) ? groupsOf(text.slice(start, end)) : values;
}

/** Stands before a year without its century: `'71`, `1950-53`, `FY19`, `22.12.20`. */
const SHORT_YEAR = /(?<=['’]|\d{4}[-–/]|[A-Z]{2}|\d[./]\d\d?[./])\d\d(?!\d)/g;
const isYear = (value: number): boolean => value >= 1800 && value < 2100;
const shortYearsIn = (text: string): Set<number> => new Set(text.match(SHORT_YEAR)?.map(Number));

/** The first number of a range may borrow the scale of the second: `3 to 4 million`. */
const borrowedScales = (quantities: Quantity[]): [Quantity, number][] =>
  quantities.flatMap((first, at): [Quantity, number][] => {
    const { start, scale } = quantities[at + 1] ?? {};
    return scale && !first.scale && start - first.end <= 6 ? [[first, first.values[0] * scale]] : [];
  });

/** The open quantities of a side that nothing on the other accounts for. */
function unexplained(side: Side, other: Side, otherQuantities: Quantity[]): Quantity[] {
  if (side.open.length === 0) return [];
  const plain = folded(other.text);
  const parts = (quantities: Quantity[]): number[] => quantities.flatMap((quantity) => partsOf(quantity, other.text));
  // A text may say once what the other says twice.
  const stated = new Set(parts(otherQuantities.filter(({ kind }) => kind !== 'time')));
  const hours = new Set(parts(other.open.filter(({ kind }) => kind === 'time')));
  const [shortYears, otherShortYears] = [shortYearsIn(side.text), shortYearsIn(other.text)];
  const years = new Set([...stated].filter(isYear).map((year) => year % 100));
  const isSameYear = (value: number): boolean =>
    isYear(value) ? otherShortYears.has(value % 100) : shortYears.has(value) && years.has(value);
  const hints = new Map<number, boolean>();
  const isHinted = (value: number): boolean =>
    hints.set(value, hints.get(value) ?? hintsAt(value, plain, other.language)).get(value) === true;
  const hasRival = other.open.some(({ kind, isDoubtful }) => kind !== 'code' && !isDoubtful);
  const codeLengths = new Set(other.open.map(({ kind, values }) => (kind === 'code' ? values.length : 0)));
  return side.open.filter((quantity) => {
    const { kind, values, isDoubtful } = quantity;
    // Words for numbers are often recast (`two-sided`, `duplex`), and so is 1 (`1 file`, `a file`).
    if (kind === 'spelled' ? isDoubtful || !hasRival : values.length === 1 && values[0] === 1 && !hasRival)
      return false;
    if (kind === 'code' && values.length > 2 && codeLengths.has(values.length)) return true;
    const isStated = (value: number): boolean =>
      stated.has(value) || (kind !== 'time' && hours.has(value)) || isSameYear(value) || isHinted(value);
    return !partsOf(quantity, side.text).every(isStated);
  });
}

/** Compares values, signs and units, however each language writes them. What may be a free rendering passes. */
export function changedQuantities(source: TextInLanguage, translation: TextInLanguage): QuantityChanges {
  const [stated, rendered] = [source, translation].map(({ text, language }) => findQuantities(text, language));
  if (stated.length + rendered.length === 0) return { missing: [], added: [], converted: [] };
  const [from, to] = [
    { ...source, open: stated },
    { ...translation, open: rendered },
  ];
  pairUp(from, to, withUnits);
  const swapped = pairUp(from, to, readings).filter(
    ([one, other]) => one.unit && other.unit && !isSameUnit(one.unit, other.unit),
  );
  const scaled = new Map([stated, rendered].flatMap(borrowedScales));
  if (scaled.size > 0) pairUp(from, to, (quantity) => [String(scaled.get(quantity) ?? quantity.values)]);
  const missing = [...unexplained(from, to, rendered), ...swapped.map(([one]) => one)];
  const added = [...unexplained(to, from, stated), ...swapped.map(([, other]) => other)];
  const converted = missing
    .slice(0, MOST_CONVERSIONS)
    .filter((one) => rendered.some((other) => isConversion(one, other)));
  return {
    missing: missing.map((one) => typed(one, from.text)),
    added: added.map((one) => typed(one, to.text)),
    converted: converted.map((one) => typed(one, from.text)),
  };
}
