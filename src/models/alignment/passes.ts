import { sharedArray } from '../../core/arrays.js';
import { joinRows } from '../../core/join.js';
import { type CommonOptions, type Stage, silentReporter } from '../../core/options.js';
import { type Rows, rowsFrom } from '../../core/rows.js';
import { mapInOrder, openPool } from '../../core/threads/pool.js';
import type { Pool } from '../../core/threads/task.js';
import alignTask, { type AlignResults, type AlignShard, type AlignStep } from './align.task.js';
import { indexOccurrences } from './cooccurrence.js';
import { JUMP_BUCKETS } from './jumps.js';
import { addPairs, type PairPart, type PairTable, tableWithRoomFor } from './pair-table.js';
import type { Parameters } from './parameters.js';
import type { Symmetrization } from './symmetrizations.js';
import type { TypedBitext } from './word-types.js';

const SHARD_TOKENS = { least: 15_000, most: 100_000 };
const SHARD_SLOTS = { least: 200_000, most: 1_000_000 };
/** A shard takes this share of what is left, so that the last are short and the threads end together. */
const SHARD_SHARE = 1 / 24;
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
function rangesOver(starts: Int32Array, { least, most }: typeof SHARD_TOKENS): { start: number; end: number }[] {
  const ranges = [];
  for (let start = 0, end = 1; end < starts.length; end++) {
    const size = Math.max(least, Math.min(most, SHARD_SHARE * (starts[starts.length - 1] - starts[start])));
    if (starts[end] - starts[start] < size && end + 1 < starts.length) continue;
    ranges.push({ start, end });
    start = end;
  }
  return ranges;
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
    return { parts: await this.pass({ kind: 'cooccur', occurrences }, occurrences), ...noJumps() };
  }

  /** The sum of the parts that a pass has counted, and of `prior`. */
  async tabulate(parts: PairPart[], prior?: PairPart): Promise<PairTable> {
    const table = tableWithRoomFor(prior ? [...parts, prior] : parts, this.text.source.frequencies.length);
    await this.run(parts.map((part) => ({ kind: 'fill', table, part })));
    if (prior) addPairs(table, prior);
    return table;
  }

  async count(parameters: Parameters, useHmm: boolean): Promise<Evidence> {
    const commonest = this.text.source.frequencies.reduce((most, frequency) => Math.max(most, frequency), 1);
    // A word has at most one agreed link per occurrence, so no slot can overflow.
    const unitsPerLink = Math.min(2 ** 16, Math.floor(2 ** 31 / commonest));
    const tally = { units: sharedArray(Uint32Array, parameters.table.keys.length), unitsPerLink };
    const jumps = noJumps();
    const shards = await this.pass({ kind: 'count', parameters, tally, useHmm }, this.text.source.sentences);
    this.cells = shards.map(({ cells }) => cells);
    for (const shard of shards) {
      for (let bucket = 0; bucket < JUMP_BUCKETS; bucket++) {
        jumps.sourceJumps[bucket] += shard.sourceJumps[bucket];
        jumps.targetJumps[bucket] += shard.targetJumps[bucket];
      }
    }
    const { table } = parameters;
    const slots = { values: tally.units, scale: 1 / unitsPerLink, least: LEAST_PAIR_COUNT };
    const ranges = rangesOver(table.starts, SHARD_SLOTS);
    return {
      parts: await this.run(ranges.map((range) => ({ kind: 'gather', table, slots, ...range }))),
      ...jumps,
    };
  }

  async decode(parameters: Parameters, method: Symmetrization): Promise<Rows> {
    const shards = await this.pass({ kind: 'decode', parameters, method }, this.text.source.sentences);
    return shards.length > 0 ? joinRows(shards) : rowsFrom([]);
  }

  private async pass<Step extends AlignStep>(step: Step, { starts }: Rows): Promise<AlignResults[Step['kind']][]> {
    const ranges = rangesOver(starts, SHARD_TOKENS);
    const shards = ranges.map(
      (range, index): AlignShard => ({ ...(step as AlignStep), ...range, cells: this.cells[index] }),
    );
    return this.run(shards, (index) => this.stage.advance(starts[ranges[index].end] - starts[ranges[index].start]));
  }

  private async run<Result>(shards: AlignShard[], onDone?: (index: number) => void): Promise<Result[]> {
    const results: Result[] = [];
    for await (const result of mapInOrder(this.pool, shards)) {
      onDone?.(results.length);
      results.push(result as Result);
    }
    return results;
  }
}
