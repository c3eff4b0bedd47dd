import { foldWord } from '../normalize.js';
import { scanTokens } from '../tokenize.js';

/** UTF-16 offsets into a line. */
export interface TextRange {
  start: number;
  end: number;
}

/** A token of a line, as terms are compared. */
export interface TypedWord extends TextRange {
  typed: string;
  folded: string;
}

/** Capitals spell out a longer word for emphasis. */
const LONGEST_ACRONYM = 4;

/** Software marks a menu's access key inside the word. */
export const withoutAccessKey = (word: string): string => word.replace(/[_&](?=\p{L})/u, '');

/** One spelling for a word in any case. Russian mostly writes `ё` without its dots. */
export const foldedWord = (word: string, language: string): string => foldWord(word, language).replaceAll('ё', 'е');

/** `RAM`, `PDFs` and `MP3`. */
export const isAcronym = (typed: string, longest: number = LONGEST_ACRONYM): boolean =>
  /^\p{Lu}[\p{Lu}\d]+s?$/u.test(typed) && typed.replace(/s$/, '').length <= longest;

export const isCapitalized = (typed: string): boolean => /^\p{Lu}/u.test(typed);

/** The tokens of a line but its hyphens. Each Chinese character is one, so no spaces are needed between words. */
export function wordsOf(text: string, language: string): TypedWord[] {
  const words: TypedWord[] = [];
  scanTokens(
    text,
    language,
    (start, end, kind) => {
      const typed = kind === 'word' ? withoutAccessKey(text.slice(start, end)) : text.slice(start, end);
      if (typed !== '-') words.push({ typed, folded: foldedWord(typed, language), start, end });
    },
    false,
  );
  return words;
}
