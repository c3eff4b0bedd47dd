import { basename } from 'node:path';
import { remembered } from '../core/collections.js';
import { localeOf } from '../text/language.js';
import type { LanguagePair } from './types.js';

const TAG = /^[a-z]{2,3}(?:-[a-z\d]{1,8}){0,6}$/;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

const namesIn = remembered((locale) => new Intl.DisplayNames([locale], { type: 'language', fallback: 'none' }));
const nameOf = (code: string, locale: string): string | undefined => namesIn(locale).of(code)?.toLowerCase();
const canonicalCode = (code: string): string => new Intl.Locale(code).language;

let englishNames: Map<string | undefined, string> | undefined;

function codeOfEnglishName(name: string): string | undefined {
  englishNames ??= new Map(LETTERS.flatMap((a) => LETTERS.map((b) => [nameOf(a + b, 'en'), a + b] as const)));
  const code = englishNames.get(name);
  return code && canonicalCode(code);
}

/** `EN_gb`, `eng-GB` and `English` become `en-gb`, `en-gb` and `en`. Anything else is only lower-cased. */
const normalizeTag = remembered((tag) => {
  const lower = ((tag.includes('@') && localeOf(tag)?.baseName) || tag).trim().toLowerCase().replaceAll('_', '-');
  return TAG.test(lower) ? lower.replace(/^[a-z]+/, canonicalCode) : (codeOfEnglishName(lower) ?? lower);
});

const subtagsOf = remembered((tag) => normalizeTag(tag).split('-'));
const scriptOf = (subtags: string[]): string | undefined => (subtags[1]?.length === 4 ? subtags[1] : undefined);

/** 3 for the same tag, 2 if one narrows the other, 1 for two regions of a language, 0 for no match. */
export function languageMatch(wanted: string | undefined, found: string | undefined): number {
  if (wanted === undefined || found === undefined) return 0;
  if (wanted === found) return 3;
  const [a, b] = [subtagsOf(wanted), subtagsOf(found)];
  if (a[0] !== b[0]) return 0;
  if (a.every((subtag, at) => at >= b.length || subtag === b[at])) return a.length === b.length ? 3 : 2;
  return scriptOf(a) && scriptOf(b) && scriptOf(a) !== scriptOf(b) ? 0 : 1;
}

export const isRequested = (tag: string | undefined, { from, to }: LanguagePair): boolean =>
  languageMatch(from, tag) > 0 || languageMatch(to, tag) > 0;

/** The tag that a column title or part of a file name stands for: a code, or a name in English or either language. */
export function languageNamed(name: string, languages: LanguagePair): string | undefined {
  const lower = name.toLowerCase().replaceAll('_', '-');
  if (/^[a-z]{2,3}(?:-(?:[a-z]{4}|[a-z]{2}|\d{3})){0,2}$/.test(lower)) {
    const code = subtagsOf(lower)[0];
    return isRequested(lower, languages) || (code.length === 2 && nameOf(code, 'en')) ? name : undefined;
  }
  const requested = [languages.from, languages.to].filter((tag) => tag !== undefined);
  const codes = requested.map((tag) => subtagsOf(tag)[0]).filter((code) => TAG.test(code));
  return (
    requested.find((tag) => tag.toLowerCase() === lower) ??
    codes.find((code) => ['en', ...codes].some((locale) => nameOf(code, locale) === lower)) ??
    codeOfEnglishName(lower)
  );
}

/** The direction in a name such as `dictionary.en-de.tsv`, if it is about the languages asked for. */
export function directionInName(path: string, languages: LanguagePair): [string, string] | undefined {
  const names = basename(path).matchAll(/(?<![a-z])(?=([a-z]{2,3})(?:[-_]to[-_]|[-_2])([a-z]{2,3})(?![a-z]))/gi);
  const requested = [languages.from, languages.to].filter((tag) => tag !== undefined);
  for (const [, first, second] of names) {
    const fits = requested.every((tag) => isRequested(tag, { from: first, to: second }));
    const areLanguages = languageNamed(first, languages) && languageNamed(second, languages);
    if (fits && areLanguages && languageMatch(first, second) === 0) return [first, second];
  }
  return undefined;
}
