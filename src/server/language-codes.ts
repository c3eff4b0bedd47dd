import { localeOf, primaryLanguage, scriptOf } from '../text/language.js';

const NAMES = new Intl.DisplayNames(['en'], { type: 'language' });

/** A project's language as both protocols list it: `de`, `pt-BR`, and Chinese by its script. */
export const listedCode = (tag: string): string =>
  primaryLanguage(tag) === 'zh' ? `zh-${scriptOf(tag)}` : (localeOf(tag)?.baseName ?? tag);

export const languageName = (code: string): string => NAMES.of(localeOf(code)?.baseName ?? 'und') ?? code;
