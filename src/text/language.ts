/** The BCP 47 tag for text whose language is not known. */
export const UNDETERMINED_LANGUAGE = 'und';

/** The language of a BCP 47 tag in any case: `pt_BR` gives `pt`. */
export function primaryLanguage(tag: string): string {
  return tag.split(/[-_]/, 1)[0].toLowerCase();
}

/** A set of the words in a space-separated list. */
export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));
