import { remembered } from '../../core/collections.js';
import { intlTag } from '../language.js';

const OTHER_DIGIT = /[\u0660-\u1fff\ua620-\uabf9\uff10-\uff19](?<=\p{Nd})/gu;

/** Each script has its ten digits in a row, from a code point that ends in 0 or 6. */
function digitValue(digit: string): number {
  const code = digit.charCodeAt(0);
  const startsAtZero = /\p{Nd}/u.test(String.fromCharCode(code & ~15));
  return (code & 15) - (startsAtZero ? 0 : 6);
}

/** The text with ASCII digits for those of any script. Every character keeps its offset. */
export const withAsciiDigits = (text: string): string =>
  text.replace(OTHER_DIGIT, (digit) => String(digitValue(digit)));

const decimalMarkOf = remembered(
  (language) => new Intl.NumberFormat(intlTag(language), { numberingSystem: 'latn' }).format(0.5)[1],
);

/** In threes, or in the twos of India. */
const GROUPED = /^[1-9]\d{0,2}(?:([.,'’\s٬])(?:\d\d\1)*\d{3})(?:\1\d{3})*$/;

export interface Numeral {
  value: number;
  /** How many digits follow the decimal mark. */
  decimals: number;
  /** Its decimal mark is not the language's, as in a German `2.5`. It may be a version or a time. */
  isForeign: boolean;
}

function readWith(mark: string, digits: string): Omit<Numeral, 'isForeign'> | undefined {
  const [whole, fraction = '', ...rest] = digits.replace('٫', mark).split(mark);
  if (rest.length > 0 || /\D/.test(fraction) || (/\D/.test(whole) && !GROUPED.test(whole))) return undefined;
  const plain = `${whole.replace(/\D/g, '')}.${fraction}`;
  // More digits than a double holds are no amount.
  return plain.length > 16 ? undefined : { value: Number(plain), decimals: fraction.length };
}

/** Reads digits with separators by the language's rules, or failing that by the opposite ones. */
export function readNumeral(digits: string, language: string): Numeral | undefined {
  const mark = decimalMarkOf(language);
  const native = readWith(mark, digits);
  const numeral = native ?? readWith(mark === '.' ? ',' : '.', digits);
  return numeral && { ...numeral, isForeign: !native };
}
