import { createRequire } from 'node:module';
import { remembered } from '../core/collections.js';
import { packagePath } from '../core/package-files.js';
import { lowerCase } from './case.js';
import { primaryLanguage, wordSet } from './language.js';
import { foldArabic, normalizeWord } from './normalize.js';

const require = createRequire(import.meta.url);

const PORTER_LANGUAGES = wordSet('de es fr it nl no pt ru sv uk');
/** Other languages keep this many letters, which removes most endings in any suffixing language. */
const TRUNCATED_LENGTH = 6;
/** No real word is longer, and the Porter stemmers take quadratic time. */
const LONGEST_STEMMED = 64;

const withoutVariety = (language: string): string => primaryLanguage(language).replace(/^n[bn]$/, 'no');

/** Light stemming after Larkey, Ballesteros and Connell 2002. */
function stemArabic(word: string): string {
  return word
    .replace(/^و(?=.{3})/, '')
    .replace(/^(?:[بكف]?ال|لل)(?=.{2})/, '')
    .replace(/(?<=.{2})(?:ها|ان|ات|ون|ين|يه|ية|ه|ة|ي)$/, '');
}

/** Whether `stemmerFor` does more than cut words short. */
export const hasStemmer = (tag: string): boolean =>
  /^(?:en|ar)$/.test(withoutVariety(tag)) || PORTER_LANGUAGES.has(withoutVariety(tag));

function lowerCaseStemmer(language: string): (word: string) => string {
  if (language === 'ar') return stemArabic;
  if (!hasStemmer(language)) {
    return (word) => [...word].slice(0, TRUNCATED_LENGTH).join('');
  }
  // The build bundles these few files of `natural`, whose whole is too large to install for them.
  const file = packagePath('dist', 'stemmers', `${language}.js`);
  const porter = require(file).default as { stem(word: string): string };
  return (word) => porter.stem(word);
}

/** A function from a word in any case to its lower-case stem. It is slow, so call it once per word type. */
export function stemmerFor(language: string): (word: string) => string {
  const stem = lowerCaseStemmer(withoutVariety(language));
  return (word) => {
    const folded = foldArabic(lowerCase(normalizeWord(word), language));
    return folded.length > LONGEST_STEMMED || /\p{N}/u.test(folded) ? folded : stem(folded) || folded;
  };
}

// The package's English list has about a hundred words, and lacks these.
const MORE_STOP_WORDS: ReadonlyMap<string, string> = new Map([
  [
    'en',
    `'s 't 're 've 'll 'd 'm don doesn didn isn aren wasn weren hasn haven hadn wouldn couldn shouldn not no nor so
    she its hers ours yours theirs us will shall may does doing done having when why whom whose just then once again
    off down until against above below few own itself myself yourself themselves ourselves herself yes`,
  ],
  ['fr', "c' d' j' l' m' n' s' t' qu'"],
  ['it', "l' d' c' un' dell' all' nell' dall' sull'"],
]);

/** Lower-case function words, with the clitics that the tokeniser splits off. Empty for a language with no list. */
export const stopWordsFor = remembered((tag): ReadonlySet<string> => {
  const language = withoutVariety(tag);
  const lists = require('stopword') as Record<string, unknown>;
  // The lists go by three-letter codes, which Intl shortens to the usual two letters.
  const code = Object.keys(lists).find(
    (name) => /^[a-z]{3}$/.test(name) && withoutVariety(Intl.getCanonicalLocales(name)[0]) === language,
  );
  const more = MORE_STOP_WORDS.get(language);
  const words = [...(code ? (lists[code] as string[]) : []), ...(more ? wordSet(more) : [])];
  return new Set(words.flatMap((word) => [normalizeWord(word), foldArabic(word), word.replaceAll("'", '’')]));
});
