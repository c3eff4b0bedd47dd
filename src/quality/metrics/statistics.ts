import { sumBy } from '../../core/numbers.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { rangesOf, runShards } from '../../core/threads/pool.js';
import scoreSegments, { type ScoringContext } from '../scoring/score-segments.task.js';
import type { MetricName } from './metric-names.js';
import { METRICS } from './metrics.js';

/** One system's statistics for each metric, segment after segment. */
export type SystemStatistics = Map<MetricName, Float64Array>;

const SHARD_SEGMENTS = 250;
/** Rough work per character, BLEU being 1. */
const EFFORT: Record<MetricName, number> = { bleu: 1, chrf: 3, 'chrf++': 5, ter: 10, nist: 3, meteor: 3 };
/** About a second of work. Below it, threads take longer to start and warm up than they save. */
const EFFORT_WORTH_THREADS = 5e7;

export async function collectStatistics(
  systems: string[][],
  context: ScoringContext,
  { threads, reporter = silentReporter }: CommonOptions,
): Promise<SystemStatistics[]> {
  const { metrics, references } = context;
  const segments = references[0].length;
  const characters = systems.length * sumBy(systems[0], (line) => line.length);
  const effort = sumBy(metrics, (name) => characters * EFFORT[name]);
  const shards = rangesOf(segments, SHARD_SEGMENTS).map(({ start, end }) => ({
    start,
    systems: systems.map((lines) => lines.slice(start, end)),
  }));
  const statistics = systems.map(
    () => new Map(metrics.map((name) => [name, new Float64Array(segments * METRICS[name].size)])),
  );
  const stage = reporter.stage('Scoring segments', segments);
  let done = 0;
  for await (const result of runShards(scoreSegments, context, shards, effort < EFFORT_WORTH_THREADS ? 1 : threads)) {
    const shard = shards[done++];
    for (const [index, name] of metrics.entries()) {
      for (const [system, values] of result[index].entries()) {
        statistics[system].get(name)?.set(values, shard.start * METRICS[name].size);
      }
    }
    stage.advance(shard.systems[0].length);
  }
  stage.done();
  return statistics;
}

/** The summed statistics of some segments, which may repeat. */
export function sumStatistics(values: Float64Array, size: number, segments: ArrayLike<number>): Float64Array {
  const sum = new Float64Array(size);
  for (let index = 0; index < segments.length; index++) {
    const at = segments[index] * size;
    for (let offset = 0; offset < size; offset++) sum[offset] += values[at + offset];
  }
  return sum;
}
