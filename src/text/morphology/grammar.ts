export type WordClass = 'noun' | 'adjective' | 'verb';

export const NOUN: readonly WordClass[] = ['noun'];
export const NO_VERB: readonly WordClass[] = ['noun', 'adjective'];

export type Rewrite = readonly [pattern: RegExp, replacement: string];

/** One way to inflect. Endings are separated by spaces, and `-` is the empty one. */
export interface Paradigm {
  wordClass: WordClass;
  /** The endings of the form that a dictionary lists. */
  base: string;
  endings: string;
  /** What the stem must look like. By default it has two letters or more. */
  stem?: RegExp;
  /** Each may turn an inflected stem back into that of the base, in this order: `büch` into `buch`. */
  changes?: readonly Rewrite[];
}

/** How a language inflects. It leaves derivation out, which stemmers do not: `Drucker` is no form of `Druck`. */
export interface Grammar {
  paradigms: readonly Paradigm[];
  /** Each removes an affix that is no ending, before a verb is looked up: the `ge` of `gespeichert`. */
  verbAffixes?: readonly Rewrite[];
  /** Verbs that look like this are left to the language's Snowball stemmer. */
  stemmedVerbs?: RegExp;
}

/** Every ending that one of `first` and one of `second` make together. */
export const combined = (first: string, second: string): string =>
  first
    .split(' ')
    .flatMap((one) => second.split(' ').map((other) => (one + other).replaceAll('-', '') || '-'))
    .join(' ');

/** From `base:changed,changed …`, the rewrites of a stem that ends in a changed form. */
export const stemChanges = (list: string): Rewrite[] =>
  list
    .trim()
    .split(/\s+/)
    .map((entry) => {
      const [base, changed] = entry.split(':');
      return [new RegExp(`(?:${changed.replaceAll(',', '|')})$`), base];
    });
