import { foldArabic, normalizeWord } from './normalize.js';

/** The form in which a word is looked up: NFC, no Arabic vowel signs, one kind of apostrophe. Case is kept. */
export const plainSpelling = (word: string): string => foldArabic(normalizeWord(word)).replaceAll('’', "'");
