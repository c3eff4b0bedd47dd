import { sharedArray } from '../core/arrays.js';
import { type CommonOptions, type Stage, silentReporter } from '../core/options.js';
import { type Rows, RowsBuilder, rowAt, rowCount } from '../core/rows.js';
import { mapInOrder, openPool } from '../parallel/pool.js';
import type { Pool } from '../parallel/task.js';
import alignTask, { type AlignResults, type AlignShard, type AlignStep } from './align.task.js';
import { indexOccurrences } from './cooccurrence.js';
import { JUMP_BUCKETS } from './jumps.js';
import { type PairPart, pairsOf } from './pair-table.js';
import type { Parameters } from './parameters.js';
import type { Symmetrization } from './symmetrizations.js';
import type { TypedBitext } from './word-types.js';

const SHARD_TOKENS = 40_000;
const LEAST_TOKENS_FOR_THREADS = 200_000;
const LEAST_PAIR_COUNT = 0.005;

/** What one pass over the text has counted. */
export interface Evidence {
  parts: PairPart[];
  sourceJumps: Float64Array;
  targetJumps: Float64Array;
}

const noJumps = (): Omit<Evidence, 'parts'> => ({
  sourceJumps: new Float64Array(JUMP_BUCKETS),
  targetJumps: new Float64Array(JUMP_BUCKETS),
});

/** Shards depend on the text alone, so that sums of fractions come out the same on any number of threads. */
function* shardsOf(step: AlignStep, { starts }: Rows): Generator<AlignShard> {
  for (let start = 0, end = 1; end < starts.length; end++) {
    if (starts[end] - starts[start] < SHARD_TOKENS && end + 1 < starts.length) continue;
    yield { ...step, start, end };
    start = end;
  }
}

/** Passes over one text, on one set of threads. */
export class Passes {
  /** By shard: the cells that the last pass kept. */
  private cells: Rows[] = [];

  private constructor(
    private readonly text: TypedBitext,
    private readonly pool: Pool<AlignShard, unknown>,
    private readonly stage: Stage,
  ) {}

  /** Runs `work`, which makes `count` passes. */
  static async over<Result>(
    text: TypedBitext,
    count: number,
    { threads, reporter = silentReporter }: CommonOptions,
    work: (passes: Passes) => Promise<Result>,
  ): Promise<Result> {
    const tokens = text.source.sentences.values.length;
    const pool = await openPool(alignTask, text, tokens < LEAST_TOKENS_FOR_THREADS ? 1 : threads);
    const stage = reporter.stage('Aligning words', tokens * count);
    try {
      return await work(new Passes(text, pool, stage));
    } finally {
      stage.done();
      await pool.close();
    }
  }

  async cooccur(): Promise<Evidence> {
    const occurrences = indexOccurrences(this.text.source);
    return { parts: await this.run({ kind: 'cooccur', occurrences }, occurrences), ...noJumps() };
  }

  async count(parameters: Parameters, useHmm: boolean): Promise<Evidence> {
    const commonest = this.text.source.frequencies.reduce((most, frequency) => Math.max(most, frequency), 1);
    // A word has at most one agreed link per occurrence, so no slot can overflow.
    const unitsPerLink = Math.min(2 ** 16, Math.floor(2 ** 31 / commonest));
    const tally = { units: sharedArray(Uint32Array, parameters.table.keys.length), unitsPerLink };
    const jumps = noJumps();
    const shards = await this.run({ kind: 'count', parameters, tally, useHmm }, this.text.source.sentences);
    this.cells = shards.map(({ cells }) => cells);
    for (const shard of shards) {
      for (let bucket = 0; bucket < JUMP_BUCKETS; bucket++) {
        jumps.sourceJumps[bucket] += shard.sourceJumps[bucket];
        jumps.targetJumps[bucket] += shard.targetJumps[bucket];
      }
    }
    return { parts: [pairsOf(parameters.table, tally.units, 1 / unitsPerLink, LEAST_PAIR_COUNT)], ...jumps };
  }

  async decode(parameters: Parameters, method: Symmetrization): Promise<Rows> {
    const links = new RowsBuilder();
    for (const shard of await this.run({ kind: 'decode', parameters, method }, this.text.source.sentences)) {
      for (let row = 0; row < rowCount(shard); row++) links.addRow(rowAt(shard, row));
    }
    return links.finish();
  }

  private async run<Step extends AlignStep>(step: Step, rows: Rows): Promise<AlignResults[Step['kind']][]> {
    const shards = [...shardsOf(step, rows)].map((shard, index) => ({ ...shard, cells: this.cells[index] }));
    const results: unknown[] = [];
    for await (const result of mapInOrder(this.pool, shards)) {
      const { start, end } = shards[results.length];
      this.stage.advance(rows.starts[end] - rows.starts[start]);
      results.push(result);
    }
    return results as AlignResults[Step['kind']][];
  }
}
