import { remembered } from '../../core/collections.js';
import { intlTag } from '../language.js';
import { listsOf } from './lists.js';
import type { Quantity } from './quantities.js';
import { NAMED_UNITS, type Unit } from './units.js';

/** `$`, `"` and `KiB` are written alike everywhere. */
const SIGN_OR_SIZE = /^(?:\P{L}|[KMGT]i?B)$/u;

const formatsOf = remembered((language) => {
  const locale = intlTag(language);
  const latin = { numberingSystem: 'latn' };
  const dates = { ...latin, calendar: 'gregory', timeZone: 'UTC' };
  return {
    compact: new Intl.NumberFormat(locale, {
      ...latin,
      notation: 'compact',
      compactDisplay: 'long',
      maximumSignificantDigits: 15,
    }),
    ordinals: new Intl.PluralRules(locale, { type: 'ordinal' }),
    hour: new Intl.DateTimeFormat(locale, { ...dates, hour: 'numeric' }),
    time: new Intl.DateTimeFormat(locale, { ...dates, timeStyle: 'short' }),
    date: new Intl.DateTimeFormat(locale, { ...dates, dateStyle: 'long' }),
  };
});

function writeNumber({ values: [value], decimals = 0, scale }: Quantity, typed: string, language: string): string {
  if (/^[-−+]?\d+$/.test(typed)) return typed;
  if (scale && Math.abs(value) >= 1e6) return formatsOf(language).compact.format(value);
  return value.toLocaleString(intlTag(language), {
    numberingSystem: 'latn',
    minimumFractionDigits: scale ? 0 : decimals,
    maximumFractionDigits: 15,
    // A year has no separator.
    useGrouping: !/^\D?\p{Nd}{4}/u.test(typed),
    signDisplay: typed.startsWith('+') ? 'always' : 'auto',
  });
}

function writeTime({ values: [hour, minute], isDoubtful }: Quantity, typed: string, language: string): string {
  // It may be a score or a verse.
  if (/^\d+:\d+$/.test(typed)) return typed;
  const formats = formatsOf(language);
  const { clock } = listsOf(language);
  const hasHalves = formats.hour.resolvedOptions().hour12;
  if (hasHalves && !isDoubtful)
    return (minute === 0 ? formats.hour : formats.time).format(Date.UTC(2000, 0, 1, hour, minute));
  const digits = `${hour}:${String(minute).padStart(2, '0')}`;
  if (clock && minute === 0) return `${hour} ${clock}`;
  return clock && !hasHalves ? `${digits} ${clock}` : digits;
}

/** A quantity that was `typed` in another language, as this one writes it. */
export function writeQuantity(quantity: Quantity, typed: string, language: string): string {
  const [first, second, third] = quantity.values;
  switch (quantity.kind) {
    case 'code':
      return typed;
    case 'time':
      return writeTime(quantity, typed, language);
    case 'date':
      return formatsOf(language).date.format(Date.UTC(first, second - 1, third));
    case 'ordinal': {
      const forms = listsOf(language).ordinals ?? {};
      return (forms[formatsOf(language).ordinals.select(first)] ?? forms.other ?? '#').replace('#', String(first));
    }
    case 'spelled':
      return writeNumber({ ...quantity, scale: first }, typed, language);
    case 'number':
      return writeNumber(quantity, typed, language);
  }
}

/** A unit's symbol stays as it was `typed`. Its name is given in the form that follows `count`. */
export function writeUnit({ symbols: [symbol] }: Unit, typed: string, count: number, language: string): string {
  const unit = NAMED_UNITS[symbol];
  if ((typed === symbol && !/^(?:day|week|month|year)$/.test(typed)) || SIGN_OR_SIZE.test(typed)) return typed;
  if (!unit) return symbol;
  const parts = new Intl.NumberFormat(intlTag(language), { style: 'unit', unit, unitDisplay: 'long' }).formatToParts(
    count,
  );
  return parts.findLast(({ type }) => type === 'unit')?.value ?? symbol;
}
