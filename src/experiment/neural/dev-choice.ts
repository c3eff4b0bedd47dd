import { type CommonOptions, DEFAULT_SEED } from '../../core/options.js';
import type { Metric, ReferenceCorpus } from '../../quality/metrics/metric.js';
import { METRICS } from '../../quality/metrics/metrics.js';
import { collectStatistics, sumStatistics } from '../../quality/metrics/statistics.js';
import { pairedBootstrap } from '../../quality/scoring/bootstrap.js';

/** How a system's BLEU differs from the baseline's. */
export interface BleuGain {
  gain: number;
  /** Half the width of the gain's 95% confidence interval. */
  margin: number;
  /** The chance of so large a difference between equally good systems. */
  p: number;
}

const SAMPLES = 1000;
const SIGNIFICANCE = 0.05;

/** Each system's gain over the first, by paired bootstrap. */
export async function bleuGains(
  systems: string[][],
  references: ReferenceCorpus,
  options: CommonOptions & { lowercase?: boolean },
): Promise<BleuGain[]> {
  const { lowercase, seed = DEFAULT_SEED } = options;
  const settings = { tokenizer: '13a', language: 'en', letterCase: lowercase ? 'lower' : 'usual' } as const;
  const statistics = await collectStatistics(systems, { metrics: ['bleu'], settings, references }, { threads: 1 });
  const values = statistics.map((system) => system.get('bleu') as Float64Array);
  const { size, score } = METRICS.bleu;
  // A metric over both systems' statistics side by side gives the spread of their difference.
  const difference: Metric = {
    ...METRICS.bleu,
    size: 2 * size,
    score: (sums) => score((sums as Float64Array).subarray(size)) - score(sums),
  };
  const segments = [...systems[0].keys()];
  return pairedBootstrap(METRICS.bleu, values, SAMPLES, seed).map(({ p = 1 }, system) => {
    const paired = new Float64Array(2 * values[0].length);
    for (const segment of segments) {
      for (const [side, own] of [values[0], values[system]].entries()) {
        paired.set(own.subarray(segment * size, (segment + 1) * size), (2 * segment + side) * size);
      }
    }
    const [{ margin }] = pairedBootstrap(difference, [paired], SAMPLES, seed);
    return { gain: difference.score(sumStatistics(paired, 2 * size, segments)), margin, p };
  });
}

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
  const credited = gains.map(({ gain, p }) => (p < SIGNIFICANCE / trials ? Math.max(gain, 0) : 0));
  return credited.indexOf(Math.max(...credited));
}
