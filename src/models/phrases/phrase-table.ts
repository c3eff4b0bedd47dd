/** The translations of one source phrase. */
export interface PhraseEntry {
  readonly size: number;
  /** A row per pair: the table's scores, then six reordering scores, all as logarithms. A first score of -∞ bars it. */
  readonly scores: Float32Array;
  /** Each pair's log probability as target text. Where it is 0, the decoder notes a language model's. */
  readonly fluencies: Float32Array;
  readonly targetWords: Int32Array;
  targetStart(pair: number): number;
  targetLength(pair: number): number;
  /** Packed links between positions within the pair. */
  links(pair: number): number[];
}

/** What the decoder sees of a phrase table. */
export interface PhraseTable {
  /** How many translations of a phrase the search tries. */
  readonly limit: number;
  /** Its scores, and the weights and language models it is used with, are the same for every sentence. */
  readonly isFixed?: boolean;
  /** The entries of the phrases that begin at `start`, by length - 1. */
  lookUp(words: Int32Array, start: number): (PhraseEntry | undefined)[];
}
