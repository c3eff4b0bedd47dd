import { mean } from '../../core/numbers.js';
import { Random } from '../../core/random.js';
import type { Metric } from '../metrics/metric.js';
import { sumStatistics } from '../metrics/statistics.js';

export interface BootstrapEstimate {
  /** The mean score of the resampled test sets. */
  mean: number;
  /** Half the width of the 95% confidence interval. */
  margin: number;
  /** The chance of so large a difference from the first system if the two were equally good. The first has none. */
  p?: number;
}

function pValue(scores: Float64Array, baseline: Float64Array, realDifference: number): number {
  const differences = scores.map((score, sample) => Math.abs(score - baseline[sample]));
  const usual = mean(differences);
  // Counting ties gives two identical systems p = 1 and not the smallest p there is.
  const asLarge = differences.filter((difference) => difference - usual >= Math.abs(realDifference)).length;
  return (asLarge + 1) / (scores.length + 1);
}

/** Scores every system on the same resampled test sets. `systems` holds each one's statistics by segment. */
export function pairedBootstrap(
  metric: Metric,
  systems: Float64Array[],
  samples: number,
  seed: number,
): BootstrapEstimate[] {
  const drawn = new Int32Array(systems[0].length / metric.size).map((_, segment) => segment);
  const scoreDrawn = (values: Float64Array): number => metric.score(sumStatistics(values, metric.size, drawn));
  const realScores = systems.map(scoreDrawn);
  const resampled = systems.map(() => new Float64Array(samples));
  const random = new Random(seed);
  for (let sample = 0; sample < samples; sample++) {
    for (let at = 0; at < drawn.length; at++) drawn[at] = random.below(drawn.length);
    for (const [system, values] of systems.entries()) resampled[system][sample] = scoreDrawn(values);
  }
  const tail = Math.floor(samples / 40);
  return resampled.map((scores, system) => {
    const sorted = scores.toSorted();
    const estimate = { mean: mean(scores), margin: (sorted[samples - tail - 1] - sorted[tail]) / 2 };
    return system === 0
      ? estimate
      : { ...estimate, p: pValue(scores, resampled[0], realScores[system] - realScores[0]) };
  });
}
