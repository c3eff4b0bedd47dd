import { matchesOf } from '../../text/facts/lists.js';
import { primaryLanguage, wordSet } from '../../text/language.js';
import { type Rule, warning, wordingOf } from './rule.js';

const DOUBLED = /(?<![\p{L}\p{M}\p{N}'’-])([\p{L}\p{M}]{1,40}) \1(?![\p{L}\p{M}\p{N}'’-])/gu;
/** Without spaces between words, it takes two Chinese characters or three syllables to tell. */
const DOUBLED_UNSPACED = /(\p{sc=Han}{2}|[\p{sc=Han}\p{sc=Katakana}\p{sc=Hiragana}ー]{3,12}) ?\1/gu;
/** Words that grammar puts twice. */
const MAY_REPEAT: Partial<Record<string, ReadonlySet<string>>> = {
  de: wordSet('der die das den dem sie ihr'),
  en: wordSet('that had'),
  fr: wordSet('nous vous'),
  nl: wordSet('dat die je het'),
};

const doubledIn = (text: string): RegExpExecArray[] =>
  matchesOf(DOUBLED, text.toLowerCase()).concat(/[\u2e80-\uffef]/.test(text) ? matchesOf(DOUBLED_UNSPACED, text) : []);

/** No word stands twice in a row, unless one does in the source. */
export const doubledWords: Rule = {
  kind: 'doubled',
  check(source, target, { to }) {
    const found = doubledIn(wordingOf(target)).find(([, word]) => !MAY_REPEAT[primaryLanguage(to)]?.has(word));
    if (!found || doubledIn(wordingOf(source)).length > 0) return [];
    return [warning(`“${found[1]}” is doubled`, found[0])];
  },
};
