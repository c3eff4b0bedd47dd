import { alphanumericEnd, asciiAt, classAt, DIGIT, isAlphanumericAt, LETTER, SPACE } from './characters.js';
import { LONGEST_ABBREVIATION, type TokenRules } from './token-rules.js';
import { matchEnd } from './whole-tokens.js';

const LONGEST_ELIDED = 6;
const APOSTROPHES: ReadonlySet<string> = new Set("'’´`");
/** `U.S.`, `z.B.`, `Ph.D.` */
const DOTTED_LETTERS = /(?:[A-Za-zА-яÄÖÜäöü]{1,2}\.)(?:[A-Za-zА-яÄÖÜäöü]\.){1,8}/y;

export const isApostrophe = (character: string): boolean => APOSTROPHES.has(character);

const isCapital = (character: string): boolean => character !== character.toLowerCase();

/** Whether the apostrophe at `at` starts an ending such as `'s`. */
export function isEncliticAt(text: string, at: number, rules: TokenRules): boolean {
  return rules.enclitics.has(text.slice(at + 1, alphanumericEnd(text, at + 1)).toLowerCase());
}

/** Whether the punctuation at `at`, which has a letter or digit on both sides, lies inside one word. */
function joinsWord(text: string, at: number, rules: TokenRules, keepsHyphens: boolean): boolean {
  const isBetweenDigits = classAt(text, at - 1) === DIGIT && classAt(text, at + 1) === DIGIT;
  switch (text[at]) {
    case '-':
    case '‐':
    case '‑':
      return keepsHyphens;
    case '.':
      // `notes.txt`, `v1.2` and `ASP.NET` are words, whereas `end.Then` lacks a space.
      return (
        isBetweenDigits ||
        (text.charCodeAt(at + 1) < 0x80 &&
          (!isCapital(text[at + 1]) || /^[A-Z]\.[A-Z](?![a-z])/.test(text.slice(at - 1, at + 3))))
      );
    case ',':
    case ':':
    case '٫':
    case '٬':
      return isBetweenDigits;
    case '&':
      return isCapital(text[at - 1]) && isCapital(text[at + 1]);
    case '·':
    case '״':
      return true;
    default:
      return isApostrophe(text[at]) && !isEncliticAt(text, at, rules);
  }
}

/** Whether the full stop at `end` belongs to the word before it. */
function keepsFullStop(text: string, start: number, end: number, rules: TokenRules): boolean {
  if (end - start > LONGEST_ABBREVIATION || asciiAt(text, end + 1) === '.') return false;
  const word = text.slice(start, end);
  const following = classAt(text, end + 1) === SPACE ? classAt(text, end + 2) : classAt(text, end + 1);
  // At the end of a line the stop also ends the sentence, and is more useful as a token.
  if (following === SPACE) return false;
  if (rules.abbreviations.has(word)) return true;
  if (following === DIGIT && rules.numberAbbreviations.has(word)) return true;
  if (classAt(text, start) === DIGIT) return rules.hasDottedOrdinals && /^\d\d?(?:\.\d\d?)?$/.test(word);
  return word.length === 1 && word !== 'I' && isCapital(word);
}

/** The end of the word or number at `start`, whose first run of letters and digits ends at `firstEnd`. */
export function wordEnd(
  text: string,
  start: number,
  firstEnd: number,
  rules: TokenRules,
  keepsHyphens: boolean,
): number {
  let end = firstEnd;
  if (end - start <= 2 && asciiAt(text, end) === '.') {
    const dottedEnd = matchEnd(DOTTED_LETTERS, text, start);
    if (dottedEnd > 0 && !isAlphanumericAt(text, dottedEnd)) return dottedEnd;
  }
  while (end < text.length) {
    if (asciiAt(text, end) !== '_') {
      if (classAt(text, end) === SPACE || !isAlphanumericAt(text, end + 1)) break;
      const isElided = rules.hasElision && isApostrophe(text[end]) && end - start <= LONGEST_ELIDED;
      if (isElided && classAt(text, start) === LETTER) return end + 1;
      if (!joinsWord(text, end, rules, keepsHyphens)) break;
    }
    end = alphanumericEnd(text, end + 1);
  }
  if (asciiAt(text, end) === '.') return keepsFullStop(text, start, end, rules) ? end + 1 : end;
  // The first half of `pre- and post-war`.
  if (
    asciiAt(text, end) === '-' &&
    (asciiAt(text, end + 1) === ' ' || asciiAt(text, end + 1) === ',') &&
    classAt(text, end - 1) === LETTER
  ) {
    return end + 1;
  }
  return end;
}
