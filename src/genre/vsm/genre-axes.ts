import { countEach } from '../../core/collections.js';
import { dot } from '../../core/numbers.js';

/**
 * The few directions in which the dev documents differ most in their common words. A document's place along them
 * shifts the decoder's weights. Words are spelt out, so the axes outlive any retraining.
 */
export interface GenreAxes {
  words: string[];
  /** For each axis, the pull of each word. */
  loadings: number[][];
  /** For each axis, the pull of an average word. */
  centres: number[];
}

/** A short text is drawn to the centre, as if it had this many average words more. */
export const PRIOR_WORDS = 20;

export function rawCoordinates({ words, loadings, centres }: GenreAxes, tokens: string[]): number[] {
  const counts = countEach(tokens);
  const frequencies = words.map((word) => counts.get(word) ?? 0);
  return loadings.map(
    (pulls, axis) => (dot(pulls, frequencies) - centres[axis] * tokens.length) / (tokens.length + PRIOR_WORDS),
  );
}

/** 1, for the shared weights, then a coordinate between -1 and 1 on each axis. */
export function genreContext(axes: GenreAxes | undefined, tokens: string[]): number[] {
  return axes ? [1, ...rawCoordinates(axes, tokens).map(Math.tanh)] : [1];
}
