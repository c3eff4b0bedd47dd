import { remembered } from '../../core/collections.js';
import { localeOf } from '../language.js';
import { anyOf, entriesOf, folded, LETTER, listsOf, matchAt, type Span } from './lists.js';

export interface Time extends Span {
  /** From 0 to 24. */
  hour: number;
  minute: number;
  /** Nothing says which half of the day is meant. */
  isOpen: boolean;
}

const patternOf = remembered((language) => {
  const { am, pm, clock, ranges, hourMarks, unspaced } = listsOf(language);
  const [morning, evening, oClock, hourMark] = [am, pm, clock, hourMarks].map((list) =>
    anyOf(entriesOf(list).map(folded)),
  );
  const half = `(?:${morning}|${evening})`;
  const minutes = `(?<mark>[:.]|\\s?${hourMark}\\s?)(?<minute>[0-5]\\d)(?:\\s?[分분])?`;
  const after = `\\s?(?<after>${half}|${oClock})${unspaced ? '' : `(?!${LETTER})`}`;
  const before = unspaced ? `(?<=(?<before>${half}\\s?)?)` : '';
  return {
    time: new RegExp(
      `${before}(?<hour>2[0-4]|[01]?\\d)(?:${minutes}|\\s?${hourMark}(?![间間간]))?(?![.,:]?\\d)(?:${after})?`,
      'uy',
    ),
    range: new RegExp(`\\s?(?:[-–]|${anyOf(entriesOf(ranges))})\\s?(?=\\d)`, 'uy'),
    morning: new RegExp(`^${morning}`, 'u'),
    evening: new RegExp(`^${evening}`, 'u'),
  };
});

/** The time of day whose digits start at an offset of folded text: `3:30 pm`, `15 Uhr`, `15h30`, `午後3時`. */
export function timeAt(text: string, at: number, language: string): Time | undefined {
  const { time, range, morning, evening } = patternOf(language);
  const match = matchAt(time, text, at);
  if (!match?.groups) return undefined;
  const { before = '', after = '', mark = '.', minute = '0' } = match.groups;
  const end = at + match[0].length;
  const joint = matchAt(range, text, end)?.[0];
  const next = joint ? matchAt(time, text, end + joint.length)?.groups : undefined;
  const word = before || after || next?.after || '';
  if (mark === '.' && !word) return undefined;
  let hour = Number(match.groups.hour);
  const hasHalf = hour <= 12 && (morning.test(word) || evening.test(word));
  // `11 to 2 pm` starts in the morning.
  const isOtherHalf = !before && !after && hour % 12 > Number(next?.hour) % 12;
  if (hasHalf) hour = (hour % 12) + (evening.test(word) === isOtherHalf ? 0 : 12);
  const isOpen = !hasHalf && hour >= 1 && hour <= 12;
  return { start: at - before.length, end, hour, minute: Number(minute), isOpen };
}

/** Year, month and day, from a date in digits whose order is beyond doubt: `24.12.2020`, `12/24/2020`. */
export function readDate(digits: string, language: string): number[] | undefined {
  const [, first, mark, second, year] = /^(\d\d?)([./])(\d\d?)\2((?:19|20)\d\d)$/.exec(digits) ?? [];
  if (!year) return undefined;
  let [day, month] = [Number(first), Number(second)];
  const { language: primary, region } = localeOf(language) ?? {};
  // Plain `en` does not say on which side of the Atlantic it was written.
  if (primary === 'en' && !region && day <= 12 && month <= 12) return undefined;
  if (mark === '/' && (month > 12 || (region === 'US' && day <= 12))) [day, month] = [month, day];
  const date = new Date(Date.UTC(Number(year), month - 1, day));
  return date.getUTCMonth() === month - 1 ? [Number(year), month, day] : undefined;
}
