import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../../core/package-files.js';
import { plainSpelling } from '../../../text/normalize.js';

/** What a word counts as. */
export const NEITHER = 0;
export const FIRST_PERSON = 1;
export const SECOND_PERSON = 2;

/** A file of `data/pronouns`. Entries are split at spaces; `a_b` is two neighbouring words, `-a` a hyphenated ending. */
interface PronounFile {
  first: string;
  second: string;
  /** Second person only with a capital, and otherwise third person. */
  polite?: string;
  /** Exceptions. One with a capital is matched as typed. */
  neither?: string;
  /** The script has no spaces, so entries are looked for anywhere in the text. */
  unspaced?: boolean;
}

export interface PronounList {
  persons: ReadonlyMap<string, number>;
  polite: ReadonlySet<string>;
  unspaced: boolean;
}

function pronounLanguages(): string[] {
  return readdirSync(packagePath('data', 'pronouns')).map((name) => name.replace(/\.json$/, ''));
}

/** The list of a primary language, with each entry in plain spelling. */
export function readPronounList(language: string): PronounList | undefined {
  if (!pronounLanguages().includes(language)) return undefined;
  const file: PronounFile = JSON.parse(readFileSync(packagePath('data', 'pronouns', `${language}.json`), 'utf8'));
  const entries = (list?: string): string[] => list?.split(' ').map(plainSpelling) ?? [];
  const persons = new Map<string, number>();
  for (const entry of entries(file.first)) persons.set(entry, FIRST_PERSON);
  for (const entry of entries(file.second)) persons.set(entry, SECOND_PERSON);
  for (const entry of entries(file.neither)) persons.set(entry, NEITHER);
  return { persons, polite: new Set(entries(file.polite)), unspaced: file.unspaced ?? false };
}
