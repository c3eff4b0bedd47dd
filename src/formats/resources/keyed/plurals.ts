import { remembered } from '../../../core/collections.js';
import {
  isPluralCategory,
  pluralCategories,
  pluralRulesOf,
  singularServesOthers,
} from '../../../text/segments/plurals.js';
import { type Content, type PluralForm, writeContent } from '../../../text/segments/segment.js';
import type { ResourceFile, Value } from '../file.js';

/** One form of a plural, from the start of its name to the end of its entry. */
export interface PluralEntry {
  form: string;
  start: number;
  end: number;
  /** Where the entry before it ends, whatever that holds. */
  previousEnd: number;
  value: Value;
  /** What stands before the value, were the form another. */
  heading(form: string): string;
}

export interface PluralSet {
  entries: PluralEntry[];
  /** What stands between two entries. */
  separator: string;
  type?: Intl.PluralRuleType;
  /** The program takes `zero` for a count of 0 in any language. */
  keepsZero?: boolean;
}

const grammarOf = (
  type: Intl.PluralRuleType,
): ((language: string) => { categories: PluralForm[]; oneServesOthers: boolean }) =>
  remembered((language) => {
    const rules = pluralRulesOf(language, type);
    return {
      categories: pluralCategories(language, type),
      oneServesOthers: singularServesOthers((count) => rules?.select(count)),
    };
  });
export const PLURAL_GRAMMARS = { cardinal: grammarOf('cardinal'), ordinal: grammarOf('ordinal') };

/** A sign of a placeholder, in the syntax of any format. */
const hasNumber = (content: Content): boolean => /[%{$]/.test(writeContent(content));

/** Whether a language's `one` translates the source's `other`, as "One file" will not do for 21 files. */
export const oneFollowsOther = (
  one: Content,
  other: Content,
  language: string,
  type: Intl.PluralRuleType = 'cardinal',
): boolean => PLURAL_GRAMMARS[type](language).oneServesOthers && !hasNumber(one) && hasNumber(other);

/** The forms that `language` needs, each with the entry whose text it starts from. */
function formsFor(
  { entries, type = 'cardinal', keepsZero }: PluralSet,
  language: string,
): [form: string, from: PluralEntry][] {
  const { categories, oneServesOthers } = PLURAL_GRAMMARS[type](language);
  if (categories.length === 0) return entries.map((entry) => [entry.form, entry]);
  const byForm = new Map(entries.map((entry) => [entry.form, entry]));
  const other = byForm.get('other') ?? entries[entries.length - 1];
  const exact = [...byForm.keys()].filter((form) => !isPluralCategory(form) || (keepsZero && form === 'zero'));
  const needed = categories
    .map(({ form }) => form)
    .filter((form) => form !== 'one' || oneServesOthers || byForm.has('one') || !byForm.has('1'));
  return [...new Set([...exact, ...needed])].map((form) => {
    const own = byForm.get(form) ?? other;
    return [
      form,
      form === 'one' && oneFollowsOther(own.value.source, other.value.source, language, type) ? other : own,
    ];
  });
}

/** Adds the forms of a plural. In a translation, its entries are rewritten as those of the target language. */
export function addPlural(file: ResourceFile, set: PluralSet): void {
  const { entries, separator, type = 'cardinal' } = set;
  const { categories } = PLURAL_GRAMMARS[type](file.translating?.to ?? file.language ?? '');
  const labelled = (value: Value, form: string): Value => {
    const plural: PluralForm = categories.find((each) => each.form === form) ?? { form, count: Number(form) || 0 };
    return { ...value, plural };
  };
  const forms = file.translating && formsFor(set, file.translating.to);
  if (!forms || (forms.length === entries.length && forms.every(([form, from]) => form === from.form))) {
    for (const { value, form } of entries) file.addAt(labelled(value, form));
    return;
  }
  const messages = forms.map(([form, { value }]) => file.addValue(labelled(value, form)));
  // The forms move into the entries in order. The last entry takes any that are left over.
  for (const [at, { start, end, previousEnd }] of entries.entries()) {
    if (at >= forms.length) file.replace(previousEnd, end, '');
    else {
      const taken = forms.slice(at, at === entries.length - 1 ? undefined : at + 1);
      file.replace(start, end, (translations) => {
        const written = taken.map(([form, { heading, value, end }], next) => {
          const content = translations.get(messages[at + next])?.content ?? value.source;
          return heading(form) + value.write(file.withNested(content, translations)) + file.text.slice(value.end, end);
        });
        return written.join(separator);
      });
    }
  }
}
