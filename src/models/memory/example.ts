export interface AlignedTokens {
  sourceTokens: string[];
  targetTokens: string[];
  /** Sorted `packLink` values. */
  links: number[];
}

/**
 * Why a pair was recalled. A `trained` one is a near match that the models know. A `live` one is newer than the models,
 * and a `document` one is also from the document being translated. A `plural` one has the plural form that is wanted.
 */
export type ExampleKind = 'trained' | 'live' | 'document' | 'plural';

/** A stored pair that bears on a segment. */
export interface Example extends AlignedTokens {
  /** With markers for their codes. */
  source: string;
  target: string;
  /** The two as they are stored. */
  stored: { source: string; target: string };
  /** How alike its source and the segment are, from 0 to 1. */
  match: number;
  kind: ExampleKind;
  /** A weak or short match in a bulk corpus. On dev sets, following these lowered BLEU. */
  mayBeChance?: boolean;
  /** For a pair that is newer than the models: they foresaw nearly all words of its translation. */
  isLiteral?: boolean;
}
