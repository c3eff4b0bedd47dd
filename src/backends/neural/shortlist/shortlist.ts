/** A shortlist as its files hold it: pieces by name, whatever ids a model gives them. */
export interface Shortlist {
  /** Allowed in every sentence. */
  frequent: Entry[];
  /** What each source piece allows, likeliest first. A key of several pieces has spaces between them. */
  rows: Iterable<[source: string, entries: Entry[]]>;
  /** The target ids below this are allowed too. */
  first: number;
}

export interface Entry {
  piece: string;
  probability: number;
}

/** Ends every source sentence in Marian, so what it allows is always allowed. */
export const END_PIECE = '</s>';
/** Marian's name for the empty word. It skips any row that holds it. */
export const EMPTY_WORD = 'NULL';
/** Marian's default for both the lowest ids it allows and the entries it keeps for each source piece. */
export const MARIAN_LIMIT = 100;
