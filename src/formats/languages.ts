import { basename } from 'node:path';
import { remembered } from '../core/collections.js';
import { localeOf, primaryLanguage, scriptOf } from '../text/language.js';
import type { LanguagePair } from './types.js';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

const namesIn = remembered((locale) => new Intl.DisplayNames([locale], { type: 'language', fallback: 'none' }));
const nameOf = (code: string, locale: string): string | undefined => namesIn(locale).of(code)?.toLowerCase();

let englishNames: Map<string | undefined, string> | undefined;

function codeOfEnglishName(name: string): string | undefined {
  englishNames ??= new Map(LETTERS.flatMap((a) => LETTERS.map((b) => [nameOf(a + b, 'en'), a + b] as const)));
  const code = englishNames.get(name);
  return code && primaryLanguage(code);
}

/** What matters in comparing a tag, or an English name such as `German`. */
const partsOf = remembered((name) => {
  const lower = name.trim().toLowerCase().replaceAll('_', '-');
  const tag = /^[a-z]{2,3}\b(?! )/.test(lower) ? lower : (codeOfEnglishName(lower) ?? lower);
  const locale = localeOf(tag);
  return {
    tag: locale?.toString() ?? tag,
    language: primaryLanguage(tag),
    script: scriptOf(tag),
    region: locale?.region,
  };
});

// How well two tags match. Those of other languages or scripts match with 0.
export const SAME_TAG = 3;
/** `en` and `en-GB`, or `zh-Hans` and `zh-CN`. */
const NARROWER = 2;
/** `zh` and `zh-TW`: it will do, but `zh-CN` is likelier meant. */
const UNUSUAL_SCRIPT = 1.5;
export const SIBLING_REGIONS = 1;

export function languageMatch(wanted: string | undefined, found: string | undefined): number {
  if (wanted === undefined || found === undefined) return 0;
  if (wanted === found) return SAME_TAG;
  const [a, b] = [partsOf(wanted), partsOf(found)];
  if (a.language !== b.language) return 0;
  if (a.tag === b.tag) return SAME_TAG;
  if (a.script && b.script && a.script !== b.script)
    return a.tag === a.language || b.tag === b.language ? UNUSUAL_SCRIPT : 0;
  return a.region && b.region && a.region !== b.region ? SIBLING_REGIONS : NARROWER;
}

export const isRequested = (tag: string | undefined, { from, to }: LanguagePair): boolean =>
  languageMatch(from, tag) > 0 || languageMatch(to, tag) > 0;

/** The tag that a column title or part of a file name stands for: a code, or a name in English or either language. */
export function languageNamed(name: string, languages: LanguagePair): string | undefined {
  const lower = name.toLowerCase().replaceAll('_', '-');
  if (/^[a-z]{2,3}(?:-(?:[a-z]{4}|[a-z]{2}|\d{3})){0,2}(?:@[a-z]+)?$/.test(lower)) {
    const code = primaryLanguage(lower);
    return isRequested(lower, languages) || (code.length === 2 && nameOf(code, 'en')) ? name : undefined;
  }
  const requested = [languages.from, languages.to].filter((tag) => tag !== undefined);
  const codes = requested.map((tag) => partsOf(tag).language).filter((code) => /^[a-z]{2,3}$/.test(code));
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
