import { remembered } from '../../core/collections.js';
import { intlTag } from '../language.js';
import { anyOf, entriesOf, folded, listsOf, matchAt, matchesOf, type Span } from './lists.js';

/** A unit as it stands in a text. */
export interface Unit extends Span {
  /** What it may mean: `pounds` is `lb` or `GBP`. */
  symbols: string[];
}

/** The units whose names the platform knows in every language, by symbol. */
export const NAMED_UNITS: Readonly<Record<string, string>> = {
  '%': 'percent',
  mm: 'millimeter',
  cm: 'centimeter',
  m: 'meter',
  km: 'kilometer',
  in: 'inch',
  ft: 'foot',
  yd: 'yard',
  mi: 'mile',
  g: 'gram',
  kg: 'kilogram',
  oz: 'ounce',
  lb: 'pound',
  ml: 'milliliter',
  l: 'liter',
  gal: 'gallon',
  ha: 'hectare',
  ac: 'acre',
  '°C': 'celsius',
  '°F': 'fahrenheit',
  'km/h': 'kilometer-per-hour',
  mph: 'mile-per-hour',
  kB: 'kilobyte',
  MB: 'megabyte',
  GB: 'gigabyte',
  TB: 'terabyte',
  Mb: 'megabit',
  Gb: 'gigabit',
  ms: 'millisecond',
  s: 'second',
  min: 'minute',
  h: 'hour',
  day: 'day',
  week: 'week',
  month: 'month',
  year: 'year',
};
const CURRENCIES: Readonly<Record<string, string>> = { $: 'USD', '€': 'EUR', '£': 'GBP' };
const SAME_SYMBOLS: Readonly<Record<string, string>> = {
  ...CURRENCIES,
  KB: 'kB',
  KiB: 'kB',
  MiB: 'MB',
  GiB: 'GB',
  TiB: 'TB',
  Mbit: 'Mb',
  Gbit: 'Gb',
  mL: 'ml',
  '％': '%',
  '″': 'in',
};
const PREFIXED = ['W', 'Wh', 'V', 'Ah', 'Hz', 'Pa', 'J', 'Ω'].flatMap((base) =>
  ['', ...'µmkMGT'].map((prefix) => prefix + base),
);
const OTHER_SYMBOLS = entriesOf('nm µm μm Nm kN mg µg μg mcg cl dl mA µA µs ns dB kcal ‰');
/** As words, these are more often something else. */
const NO_SYMBOLS = /^(?:in|ha|ac|mi|gal|day|week|month|year|J|[^\p{L}%]+|\p{Lu}\p{Ll}?\.)$/u;

const LONGEST_QUOTATION = 500;

/** Lengths of time are often left out or recast: `aged 19`, `a fortnight`. */
export const isDuration = ({ symbols }: Unit): boolean => /^(?:s|min|h|day|week|month|year)$/.test(symbols[0]);

export const isSameUnit = (one: Unit, other: Unit): boolean =>
  one.symbols.some((symbol) => other.symbols.includes(symbol));

function namesIn(language: string, options: Intl.NumberFormatOptions): string[] {
  const format = new Intl.NumberFormat(intlTag(language), options);
  return [1, 2, 5, 1.5].flatMap((count) =>
    format.formatToParts(count).flatMap(({ type, value }) => (type === 'unit' || type === 'currency' ? [value] : [])),
  );
}

const spellingsOf = remembered((language) => {
  const { units = {}, unspaced } = listsOf(language);
  const symbols = new Map<string, string[]>();
  const add = (spelling: string, symbol: string): void => {
    symbols.set(spelling, [...new Set(symbols.get(spelling)).add(symbol)]);
  };
  // A symbol's case matters, and a name's does not.
  const addName = (name: string, symbol: string): void => {
    const isSymbol = name.length <= 3 && !/^[\p{Ll}]{3}$/u.test(name);
    const lower = folded(name);
    for (const spelling of isSymbol ? [name] : [name, lower, lower[0].toUpperCase() + lower.slice(1)])
      add(spelling, symbol);
  };
  for (const symbol of [...Object.keys(NAMED_UNITS), ...Object.values(CURRENCIES), ...PREFIXED, ...OTHER_SYMBOLS]) {
    if (!NO_SYMBOLS.test(symbol)) add(symbol, symbol);
  }
  for (const [spelling, symbol] of Object.entries(SAME_SYMBOLS)) add(spelling, symbol);
  for (const [symbol, unit] of Object.entries(NAMED_UNITS)) {
    for (const name of namesIn(language, { style: 'unit', unit, unitDisplay: 'long' })) addName(name, symbol);
    for (const name of namesIn(language, { style: 'unit', unit })) if (!NO_SYMBOLS.test(name)) add(name, symbol);
  }
  for (const currency of Object.values(CURRENCIES)) {
    for (const name of namesIn(language, {
      style: 'currency',
      currency,
      currencyDisplay: 'name',
      minimumFractionDigits: 0,
    }))
      addName(name, currency);
  }
  for (const [symbol, names] of Object.entries(units)) for (const name of entriesOf(names)) addName(name, symbol);
  const letter = unspaced ? '[A-Za-z]' : '[\\p{L}\\p{M}]';
  const unit = `(${anyOf(symbols.keys())})(?:(?<!\\p{L})|(?!${letter}|['’]${letter}))`;
  return {
    symbols,
    next: new RegExp(`[\\s-]?${unit}`, 'uy'),
    anywhere: new RegExp(`(?:(?<!${letter}|['’])|(?!\\p{L}))${unit}`, 'gu'),
  };
});

function unitOf({ index, 0: whole, 1: spelling }: RegExpExecArray, language: string): Unit {
  const end = index + whole.length;
  return { start: end - spelling.length, end, symbols: spellingsOf(language).symbols.get(spelling) as string[] };
}

/** Whether the `"` at an offset is an inch mark: it follows a digit, and no quotation is open. */
export function isInchMark(text: string, at: number): boolean {
  if (!/^\d["”](?!\d)/.test(text.slice(at - 1, at + 2))) return false;
  // The nearest mark before it would have to open the quotation.
  return !/(?:(?:^|[\s(:=[>])["“]|„)[^"“”„]*$/.test(text.slice(Math.max(0, at - LONGEST_QUOTATION), at));
}

/** The unit of the number at `span`: after it, or a currency sign before it. */
export function unitBeside(text: string, { start, end }: Span, language: string): Unit | undefined {
  const currency = CURRENCIES[text[start - 1]];
  if (currency) return { start: start - 1, end: start, symbols: [currency] };
  if (isInchMark(text, end)) return { start: end, end: end + 1, symbols: ['in'] };
  const match = matchAt(spellingsOf(language).next, text, end);
  // The `s` of `1990s` is no second.
  return match && match[0] !== 's' ? unitOf(match, language) : undefined;
}

/** Every word that would be a unit after a number. */
export const findUnits = (text: string, language: string): Unit[] =>
  matchesOf(spellingsOf(language).anywhere, text).map((match) => unitOf(match, language));
