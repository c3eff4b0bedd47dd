import { localeOf } from '../language.js';
import type { PluralForm } from './segment.js';

/** Enough counts to meet every form that whole numbers take in daily use. */
export const COUNTS: readonly number[] = Array.from({ length: 200 }, (_, count) => count);
const CATEGORIES: readonly string[] = ['zero', 'one', 'two', 'few', 'many', 'other'];
/** In the order in which they are tried. French has a form for millions, and Russian one for fractions. */
const EXAMPLES: readonly number[] = [...COUNTS.slice(1), 0, 1e6, 1.5];

export const isPluralCategory = (name: string): boolean => CATEGORIES.includes(name);

/** The Unicode rules of a language, if there are any. */
export function pluralRulesOf(language: string, type: Intl.PluralRuleType = 'cardinal'): Intl.PluralRules | undefined {
  const tag = localeOf(language)?.baseName;
  return tag && Intl.PluralRules.supportedLocalesOf(tag).length > 0 ? new Intl.PluralRules(tag, { type }) : undefined;
}

export const pluralForm = (form: string, takes: (count: number) => boolean): PluralForm => ({
  form,
  count: EXAMPLES.find(takes) ?? 0,
});

/** The plural categories of a language in their usual order, or none if it is unknown. */
export function pluralCategories(language: string, type?: Intl.PluralRuleType): PluralForm[] {
  const rules = pluralRulesOf(language, type);
  const used: string[] = rules?.resolvedOptions().pluralCategories ?? [];
  return CATEGORIES.filter((form) => used.includes(form)).map((form) =>
    pluralForm(form, (count) => rules?.select(count) === form),
  );
}

/** Whether the form for 1 also serves a greater count, as 21 in Russian, so that it cannot say "one" for the number. */
export const singularServesOthers = (formOf: (count: number) => unknown): boolean =>
  COUNTS.some((count) => count > 1 && formOf(count) === formOf(1));
