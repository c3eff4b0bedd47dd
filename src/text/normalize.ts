import { lowerCase } from './case.js';

const PLAIN = /^[ -\u00ac\u00ae-\u017f]*$/;
// Soft hyphens, direction marks and word joiners. The joiners U+200C and U+200D spell words and emoji, so they stay.
const INVISIBLE = /[\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
const ARABIC_VOWELS_AND_TATWEEL = /[\u064b-\u0652\u0670]|\u0640/g;

/** One spelling for words that look alike: NFC, without direction marks or soft hyphens. */
export function normalizeWord(word: string): string {
  return PLAIN.test(word) ? word : word.replace(INVISIBLE, '').normalize('NFC');
}

/** Drops Arabic vowel signs and merges the letter forms that writers mix up. Other scripts pass unchanged. */
export function foldArabic(word: string): string {
  if (PLAIN.test(word)) return word;
  return (
    word
      .replace(ARABIC_VOWELS_AND_TATWEEL, '')
      .replace(/[آأإٱ]/g, 'ا')
      .replaceAll('ى', 'ي') || word
  );
}

/** Arabic joins its article, and words such as "and", to the front of a noun. */
export const withoutArabicArticle = (word: string): string => word.replace(/^و?(?:[بكف]?ال|لل)(?=..)/, '');

/** The form in which a word is looked up: NFC, no Arabic vowel signs, one kind of apostrophe. Case is kept. */
export const plainSpelling = (word: string): string => foldArabic(normalizeWord(word)).replaceAll('’', "'");

/** The plain spelling in lower case. */
export const foldWord = (word: string, language: string): string => lowerCase(plainSpelling(word), language);
