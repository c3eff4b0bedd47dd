import { defineTask } from '../../core/threads/task.js';
import type { MetricSettings, ReferenceCorpus, SegmentCounter } from '../metrics/metric.js';
import type { MetricName } from '../metrics/metric-names.js';
import { METRICS } from '../metrics/metrics.js';

export interface ScoringContext {
  metrics: MetricName[];
  settings: MetricSettings;
  references: ReferenceCorpus;
}

export interface ScoringShard {
  start: number;
  /** Each system's lines from `start` on. */
  systems: string[][];
}

function countShard(
  counter: SegmentCounter,
  size: number,
  references: ReferenceCorpus,
  shard: ScoringShard,
): Float64Array[] {
  const { start, systems } = shard;
  const statistics = systems.map((lines) => new Float64Array(lines.length * size));
  for (let line = 0; line < systems[0].length; line++) {
    const count = counter(references.map((lines) => lines[start + line]).filter((reference) => reference !== null));
    for (let system = 0; system < systems.length; system++)
      count(systems[system][line], statistics[system], line * size);
  }
  return statistics;
}

/** Gives the statistics of a run of segments, by metric and system. References are prepared once for all systems. */
export default defineTask('score-segments', ({ metrics, settings, references }: ScoringContext) => {
  const counters = Promise.all(metrics.map((name) => METRICS[name].counter(settings, references)));
  return async (shard: ScoringShard): Promise<Float64Array[][]> =>
    (await counters).map((counter, index) => countShard(counter, METRICS[metrics[index]].size, references, shard));
});
