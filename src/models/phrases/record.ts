// All that extraction finds about one source phrase is one Int32Array: a header, a row per pair, then document lists.

/** Orientation of a phrase towards its neighbour; counts and scores come as previous M S D, then next M S D. */
export const MONOTONE = 0;
export const SWAP = 1;
export const DISCONTINUOUS = 2;
export const ORIENTATIONS = 3;
export const REORDERING_SCORES = 2 * ORIENTATIONS;

export const PAIR_COUNT = 0;
/** c(f), over all pairs, kept or not. */
export const SOURCE_COUNT = 1;
export const SOURCE_LENGTH = 2;
export const SOURCE_ORIENTATIONS = 3;
const HEADER_SIZE = SOURCE_ORIENTATIONS + REORDERING_SCORES;

/** With `TARGET_POSITION`, an occurrence that has the pair's most frequent links. */
export const SOURCE_POSITION = 0;
export const TARGET_POSITION = 1;
export const TARGET_LENGTH = 2;
export const JOINT_COUNT = 3;
export const TARGET_COUNT = 4;
/** In `LOG_UNIT`s. */
export const LEXICAL_SOURCE = 5;
export const LEXICAL_TARGET = 6;
/** The document of each occurrence, in order, is `record[DOCUMENTS_START … DOCUMENTS_END)`; long lists are thinned. */
export const DOCUMENTS_START = 7;
export const DOCUMENTS_END = 8;
export const PAIR_ORIENTATIONS = 9;
export const PAIR_SIZE = PAIR_ORIENTATIONS + REORDERING_SCORES;

export const pairRow = (pair: number): number => HEADER_SIZE + pair * PAIR_SIZE;
