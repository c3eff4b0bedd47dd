import { remembered } from '../../core/collections.js';
import { intlTag } from '../language.js';
import {
  anyOf,
  entriesOf,
  folded,
  LETTER,
  listPattern,
  listsOf,
  matchAt,
  matchesOf,
  type Span,
  wordPattern,
} from './lists.js';

export interface SpelledNumber extends Span {
  value: number;
}

/** From here on a word multiplies what stands before it. */
const LEAST_SCALE = 100;

const isScale = (value: number): boolean => value >= LEAST_SCALE && Number.isInteger(Math.log10(value));

/** Thousand, million, 万 and so on, in the forms that they have after these counts. */
function platformScales(language: string): [string, number][] {
  const format = new Intl.NumberFormat(intlTag(language), {
    notation: 'compact',
    compactDisplay: 'long',
    numberingSystem: 'latn',
  });
  return [1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e11, 1e12].flatMap((scale) =>
    [1, 1.5, 2, 5].flatMap((count): [string, number][] => {
      const [, digit, word] = /^(\d)(?:[.,]5)?\s?(\D+)$/.exec(format.format(count * scale)) ?? [];
      return digit && word.length > 0 ? [[folded(word).replace(/\s/g, ' '), scale]] : [];
    }),
  );
}

const wordsOf = remembered((language) => {
  const { ones = '', tens = '', larger = {}, and, hints = '', homonyms, unspaced } = listsOf(language);
  const values = new Map(platformScales(language));
  const add = (list: string, value: number): void => {
    for (const word of entriesOf(list)) values.set(word, value);
  };
  ones.split(' ').forEach(add);
  for (const [at, list] of tens.split(' ').entries()) add(list, 20 + 10 * at);
  for (const [value, list] of Object.entries(larger)) add(list, Number(value));
  const word = anyOf(values.keys());
  const scales = anyOf([...values.keys()].filter((scale) => isScale(values.get(scale) as number)));
  return {
    values,
    word: new RegExp(word, 'gu'),
    run: wordPattern(`${word}(?:[- ]?(?:${anyOf(entriesOf(and))}[- ]?)?${word}){0,12}`, language, 'g'),
    scale: new RegExp(`[\\s-]?(${scales})${unspaced ? '' : `(?!${LETTER})`}`, 'uy'),
    hints: hints.split(' ').map((list) => listPattern(list, language)),
    homonyms: new Set(entriesOf(homonyms)),
  };
});

export const hasNumberWord = (text: string, language: string): boolean => text.search(wordsOf(language).run) >= 0;

/** The numbers written as words in folded text: `twenty-one`, `zweihundertfünf`, `三十`. */
export function findSpelledNumbers(text: string, language: string): SpelledNumber[] {
  const { values, word, run } = wordsOf(language);
  const numbers: SpelledNumber[] = [];
  for (const { 0: words, index: offset } of matchesOf(run, text)) {
    let terms: number[] = [];
    for (const { 0: spelling, index } of matchesOf(word, words)) {
      const value = values.get(spelling) as number;
      const [start, end] = [offset + index, offset + index + spelling.length];
      const last = terms.at(-1);
      const gap = text.slice(numbers.at(-1)?.end, start);
      // `einundzwanzig` has its ones first, but `two and twenty` are two numbers.
      const isInverted = last !== undefined && last < 10 && value >= 20 && /^(?:\p{L}+| و ?)$/u.test(gap);
      const multiplies = isScale(value) && gap.length <= 1;
      const adds = last !== undefined && last >= 10 && last % 10 === 0 && value < last && value > 0;
      if (last === undefined || !(multiplies || adds || isInverted)) {
        terms = [];
        numbers.push({ start, end, value });
      }
      let factor = 0;
      while (multiplies && (terms.at(-1) ?? value) < value) factor += terms.pop() as number;
      terms.push(value * (factor || 1));
      Object.assign(numbers[numbers.length - 1], { end, value: terms.reduce((sum, term) => sum + term) });
    }
  }
  return numbers;
}

/** The scale word that follows digits at an offset of folded text. */
export function scaleAt(text: string, at: number, language: string): SpelledNumber | undefined {
  const { values, scale } = wordsOf(language);
  const match = matchAt(scale, text, at);
  return match ? { start: at, end: at + match[0].length, value: values.get(match[1]) as number } : undefined;
}

/** Whether a number word may be no number at all, as `one` and `一` often are not. */
export const isDoubtful = (words: string, value: number, language: string): boolean =>
  value < 2 || wordsOf(language).homonyms.has(words) || (listsOf(language).unspaced === true && words.length === 1);

const monthsOf = remembered((language) => {
  const formats = (['long', 'short'] as const).flatMap((month) =>
    [{ month }, { month, day: 'numeric' as const }].map(
      (fields) => new Intl.DateTimeFormat(intlTag(language), { ...fields, calendar: 'gregory', timeZone: 'UTC' }),
    ),
  );
  return Array.from({ length: 12 }, (_, month) => {
    const parts = formats.flatMap((format) => format.formatToParts(Date.UTC(2000, month, 15)));
    const names = parts.filter(({ type }) => type === 'month').map(({ value }) => folded(value).replace(/\.$/, ''));
    return wordPattern(anyOf(names.filter((name) => !/\d/.test(name))), language);
  });
});

/** Whether folded text has a word that may stand for a number: `both`, `third`, `March`. */
export const hintsAt = (value: number, text: string, language: string): boolean =>
  wordsOf(language).hints[value]?.test(text) || (monthsOf(language)[value - 1]?.test(text) ?? false);
