import { readdirSync, readFileSync } from 'node:fs';
import { remembered } from '../../core/collections.js';
import { packagePath } from '../../core/package-files.js';
import { primaryLanguage } from '../language.js';

/**
 * A file of `data/facts`. Entries are split at spaces and commas. `a_b` is two words, and `stem/a/b` is `stema` and
 * `stemb`. Where words are only looked for, `*` stands for any letters and `+` for three or more.
 */
export interface FactLists {
  /** Words are not set off by spaces, so entries are looked for anywhere. */
  unspaced?: boolean;
  /** The words for 0, 1, 2 and so on, with commas between those of one value. */
  ones?: string;
  /** Likewise for 20, 30 and so on. */
  tens?: string;
  /** More number words by value. The platform knows the plain forms of thousand, million and so on. */
  larger?: Record<string, string>;
  /** Joins the parts of a number. */
  and?: string;
  /** Number words that also mean something else. */
  homonyms?: string;
  /** Words that may stand for 0, 1, 2 and so on, such as `both` and `third`. */
  hints?: string;
  minus?: string;
  am?: string;
  pm?: string;
  /** Follows a time of day. */
  clock?: string;
  /** Join two hours that share one of those words: `2 to 4 pm`. */
  ranges?: string;
  /** Stand between hours and minutes. */
  hourMarks?: string;
  /** By plural category, with `#` for the number. */
  ordinals?: Partial<Record<Intl.LDMLPluralRule, string>>;
  /** Names of units that the platform lacks, by symbol. */
  units?: Record<string, string>;
  negations?: string;
  /** Words that carry a negation, such as `unable` and `without`. */
  implied?: string;
  /** Words that a translator may turn into one, such as `only` and `other`. */
  hedges?: string;
  /** Exceptions to those three lists. */
  affirmative?: string;
  titles?: string;
  /** Words after a title that are no names. */
  roles?: string;
  /** Where nouns have capitals: words after which `Frau` is no title and `3.` no end of a sentence. */
  determiners?: string;
}

/** Empty for a language without a file. */
export const listsOf = remembered((language): FactLists => {
  const name = `${primaryLanguage(language)}.json`;
  const folder = packagePath('data', 'facts');
  return readdirSync(folder).includes(name) ? JSON.parse(readFileSync(`${folder}/${name}`, 'utf8')) : {};
});

export function entriesOf(list: string = ''): string[] {
  return (list.match(/[^ ,]+/g) ?? []).flatMap((entry) => {
    const [stem, ...endings] = entry.replaceAll('_', ' ').split('/');
    return endings.length === 0 ? [stem] : endings.map((ending) => stem + ending);
  });
}

/** The spelling in which lists are searched. Every character keeps its offset. */
export const folded = (text: string): string =>
  text.replace(/[İ’]/g, (found) => (found === 'İ' ? 'i' : "'")).toLowerCase();

/** The letters of scripts with spaces. `\p{L}` would make each list take ten times as long to compile. */
export const LETTER = '[A-Za-zªºÀ-ÖØ-öø-\\u05ea\\u0620-\\u065f\\u066e-\\u06d3\\u0900-\\u0963\\u0970-\\u1fff]';

/** The source of a pattern for any of the entries, the longest first. */
export function anyOf(entries: Iterable<string>): string {
  const sources = [...entries]
    .sort((one, other) => other.length - one.length)
    .map((entry) =>
      entry
        .replace(/[.?^$|\\()[\]{}]/g, '\\$&')
        .replaceAll('*', `${LETTER}{0,30}`)
        .replaceAll('+', `${LETTER}{3,30}`),
    );
  return `(?:${sources.join('|') || '(?!)'})`;
}

/** A pattern that matches `source` as whole words, as far as the language shows where they end. */
export function wordPattern(source: string, language: string, flags: string = ''): RegExp {
  return new RegExp(listsOf(language).unspaced ? source : `(?<!${LETTER})${source}(?!${LETTER})`, `u${flags}`);
}

/** A pattern for the entries of a list, in folded text. */
export const listPattern = (list: string | undefined, language: string, flags?: string): RegExp =>
  wordPattern(anyOf(entriesOf(list).map(folded)), language, flags);

/** Offsets in a text. */
export interface Span {
  start: number;
  end: number;
}

export const spanOf = (match: RegExpExecArray): Span => ({ start: match.index, end: match.index + match[0].length });

/** What a sticky pattern matches at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Like `matchAll`, which would copy the pattern for every text. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = matchAt(pattern, text, 0); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
