import { remembered } from '../../core/collections.js';
import { MARKER } from '../segments/segment.js';
import { tokenRulesFor } from '../token-rules.js';
import { anyOf, entriesOf, folded, LETTER, listsOf, matchAt, type Span } from './lists.js';
import { findSpelledNumbers, hasNumberWord, isDoubtful, scaleAt } from './number-words.js';
import { readNumeral, withAsciiDigits } from './numerals.js';
import { readDate, timeAt } from './times.js';
import { type Unit, unitBeside } from './units.js';

/** A `code` is any other run of digits: a version, a telephone number, the end of `MP3`. */
export type QuantityKind = 'number' | 'spelled' | 'ordinal' | 'time' | 'date' | 'code';

export interface Quantity extends Span {
  kind: QuantityKind;
  /** A number's value; hour and minute; year, month and day; or each group of a code's digits. */
  values: number[];
  /** Of a number: the digits after its decimal mark, and the product of its scale words. */
  decimals?: number;
  scale?: number;
  /** It may be a word that only looks like a number, or a time in either half of the day. */
  isDoubtful?: boolean;
  /** Not part of the span. */
  unit?: Unit;
}

const DIGITS =
  /\d{1,3}(?:[ \u00a0\u202f\u2009'’]\d{3}(?!\d)){1,5}(?:[.,]\d+)?|\d\d?\/\d\d?\/\d{4}|\d+(?:[.,:٫٬]\d+)*|\.(?<=(?:^|[\s($€£]).)\d+/g;
const TELEPHONE = /(?<=(?<![\p{L}\d])\+)\d{1,15}(?:[ \u00a0./-]{0,2}\(?\d{1,12}\)?){0,7}/uy;
const IN_NAME = /(?<=[A-Za-z][._]?)/y;
/** `version 2.5`, `Python 3.11` */
const AFTER_NAME = /(?<=(?:[Vv]ersion|§|\S \p{Lu}\p{L}{1,20}|\p{Lu}{2}\p{L}{0,20}) )/uy;
const SIGN = /(?<=(?:^|[\s([=:~"„“«\u200e\u061c]|[^\0-\u2e7f])(?<!\d\s)([-−–+]))/y;

const patternsOf = remembered((language) => {
  const { minus, ordinals = {}, determiners } = listsOf(language);
  const endings = Object.values(ordinals).flatMap((form) => /^#(.*[^.])$/.exec(form)?.[1] ?? []);
  const article = `(?<=(?<!${LETTER})${anyOf(entriesOf(determiners))} \\d+)`;
  return {
    minus: new RegExp(`(?<=(?<!${LETTER}|\\d )(${anyOf(entriesOf(minus))} ?))`, 'uy'),
    ordinalEnding: new RegExp(`${anyOf(endings)}(?!${LETTER})`, 'uy'),
    dotAfterArticle: new RegExp(`${article}\\. `, 'uy'),
  };
});

/** Reads the quantities of one text. */
class QuantityReader {
  private readonly text: string;
  private readonly plain: string;

  constructor(
    text: string,
    private readonly language: string,
  ) {
    // The number in the marker of an inline code is no quantity.
    this.text = withAsciiDigits(text).replace(MARKER, (marker) => '\ufffc'.repeat(marker.length));
    this.plain = folded(this.text);
  }

  read(): Quantity[] {
    const written: Quantity[] = [];
    for (let match = matchAt(DIGITS, this.text, 0); match; ) {
      const quantity = this.readDigits(match[0], match.index);
      written.push(quantity);
      match = matchAt(DIGITS, this.text, quantity.end);
    }
    let next = 0;
    const spelled = findSpelledNumbers(this.plain, this.language).flatMap(({ start, end, value }): Quantity[] => {
      while (written[next]?.end <= start) next++;
      if (written[next]?.start < end) return [];
      const unit = unitBeside(this.text, { start, end }, this.language);
      const doubtful = isDoubtful(this.plain.slice(start, end), value, this.language);
      return [
        { kind: 'spelled', start, end, values: [value], isDoubtful: doubtful, unit: doubtful ? undefined : unit },
      ];
    });
    return written.concat(spelled).sort((one, other) => one.start - other.start);
  }

  private readDigits(digits: string, start: number): Quantity {
    const { text, plain, language } = this;
    const end = start + digits.length;
    const code = (from: number, to: number): Quantity => ({
      kind: 'code',
      start: from,
      end: to,
      values: groupsOf(text.slice(from, to)),
    });
    const telephone = matchAt(TELEPHONE, text, start)?.[0].replace(/\)$/, '');
    if (telephone && /(?:\d\D{0,3}){7}/.test(telephone)) return code(start - 1, start + telephone.length);
    if (matchAt(IN_NAME, text, start)) return code(start, end);
    const time = timeAt(plain, start, language);
    if (time)
      return {
        kind: 'time',
        start: time.start,
        end: time.end,
        values: [time.hour, time.minute],
        isDoubtful: time.isOpen,
      };
    const date = readDate(digits, language);
    if (date) return { kind: 'date', start, end, values: date };
    const numeral = /^0\d/.test(digits) ? undefined : readNumeral(digits, language);
    if (!numeral) return code(start, end);
    const ending = numeral.decimals === 0 ? this.ordinalEnding(start, end) : 0;
    if (ending > 0) return { kind: 'ordinal', start, end: end + ending, values: [numeral.value] };
    const number = this.withSign(
      this.withScales({ kind: 'number', start, end, values: [numeral.value], decimals: numeral.decimals }),
    );
    number.unit = unitBeside(text, number, language);
    const isAmount = number.unit !== undefined || number.start < start || number.end > end;
    const isVersion = numeral.isForeign || (/^\d+\.\d\d?$/.test(digits) && matchAt(AFTER_NAME, text, start));
    return isVersion && !isAmount ? code(start, end) : number;
  }

  /** The length of `rd` in `3rd`, or of the dot in `der 3. Versuch`. */
  private ordinalEnding(start: number, end: number): number {
    const { ordinalEnding, dotAfterArticle } = patternsOf(this.language);
    const ending = matchAt(ordinalEnding, this.plain, end);
    if (ending) return ending[0].length;
    if (start === 0 || end - start > 3 || !tokenRulesFor(this.language).hasDottedOrdinals) return 0;
    return /^\.(?: \p{Ll}|,)/u.test(this.text.slice(end, end + 3)) || matchAt(dotAfterArticle, this.plain, end) ? 1 : 0;
  }

  private withScales(number: Quantity): Quantity {
    let { end } = number;
    let scale = 1;
    // In `£5m` the letter is no metre.
    if (/[$€£]/.test(this.text[number.start - 1] ?? '') && /^m\b/.test(this.plain.slice(end, end + 2)))
      [end, scale] = [end + 1, 1e6];
    for (
      let word = scaleAt(this.plain, end, this.language);
      word && word.value > scale;
      word = scaleAt(this.plain, end, this.language)
    ) {
      [end, scale] = [word.end, scale * word.value];
    }
    if (scale === 1) return number;
    let value = number.values[0] * scale;
    // `1億2000万` is one number.
    const rest = /^\d{1,4}/.exec(this.text.slice(end, end + 4))?.[0];
    if (rest) {
      const tail = this.withScales({ ...number, start: end, end: end + rest.length, values: [Number(rest)] });
      if (tail.values[0] < scale) [end, value] = [tail.end, value + tail.values[0]];
    }
    return { ...number, end, scale, values: [Number(value.toPrecision(15))] };
  }

  private withSign(number: Quantity): Quantity {
    const { start, values } = number;
    const sign = (matchAt(SIGN, this.text, start) ?? matchAt(patternsOf(this.language).minus, this.plain, start))?.[1];
    return sign ? { ...number, start: start - sign.length, values: [sign === '+' ? values[0] : -values[0]] } : number;
  }
}

/** The value of each run of digits. */
export const groupsOf = (text: string): number[] => (withAsciiDigits(text).match(/\d{1,15}/g) ?? []).map(Number);

/** The numbers, times, dates and codes of a text, in order, read by the rules of its language. */
export const findQuantities = (text: string, language: string): Quantity[] =>
  /\p{Nd}/u.test(text) || hasNumberWord(folded(text), language) ? new QuantityReader(text, language).read() : [];
