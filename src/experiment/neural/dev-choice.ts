import { SIGNIFICANCE_LEVEL } from '../../quality/scoring/score-tables.js';
import type { BleuGain } from '../significance.js';

/**
 * The first of the gains whose confidence interval has the highest lower end. Going by the gain alone would often pick
 * a small list that was lucky on a few lines.
 */
export function safestGain(gains: BleuGain[]): number {
  const floors = gains.map(({ gain, margin }) => gain - margin);
  return floors.indexOf(Math.max(...floors));
}

/** The largest gain that is significant once `trials` comparisons are allowed for, or else the baseline at 0. */
export function significantGain(gains: BleuGain[], trials: number): number {
  const credited = gains.map(({ gain, p }) => (p < SIGNIFICANCE_LEVEL / trials ? Math.max(gain, 0) : 0));
  return credited.indexOf(Math.max(...credited));
}
