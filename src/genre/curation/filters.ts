import { UsageError } from '../../core/errors.js';
import { languageMatch } from '../../formats/languages.js';
import type { GenreJudgement } from '../tagger/judgement.js';

export interface FilterOptions {
  /** Keeps only documents whose `genre` is one of these. */
  keep?: string[];
  drop?: string[];
  /** Keeps only documents found to be in one of these languages. */
  keepLang?: string[];
  dropLang?: string[];
  minConfidence?: number;
}

/** Says why a document is dropped, if it is. Counting it and setting it aside are the caller's work. */
export type Filter = (judgement: GenreJudgement) => string | undefined;

/** A misspelt genre would silently keep or drop everything. */
export function checkGenres(named: readonly string[], genres: readonly string[]): void {
  const stranger = named.find((genre) => !genres.includes(genre));
  if (stranger !== undefined) throw new UsageError(`the tagger has no genre "${stranger}", only ${genres.join(', ')}`);
}

function byLanguage({ keepLang, dropLang = [] }: FilterOptions): Filter {
  return ({ lang }) => {
    const isIn = (tags: string[]): boolean => tags.some((tag) => languageMatch(tag, lang) > 0);
    return isIn(dropLang) || (keepLang && !isIn(keepLang)) ? 'language' : undefined;
  };
}

function byGenre({ keep, drop = [] }: FilterOptions): Filter {
  return ({ genre }) => (drop.includes(genre) || (keep && !keep.includes(genre)) ? 'genre' : undefined);
}

function byConfidence({ minConfidence = 0 }: FilterOptions): Filter {
  return ({ confidence }) => (confidence < minConfidence ? 'low confidence' : undefined);
}

/** The first filter to object gives the reason. */
export function filterOf(options: FilterOptions): Filter {
  const filters = [byLanguage, byGenre, byConfidence].map((start) => start(options));
  return (judgement) => filters.map((filter) => filter(judgement)).find(Boolean);
}
