import type { Backend, Draft } from '../backends/backend.js';
import { UsageError } from '../core/errors.js';
import { openPoolFor, type PoolOptions } from '../core/queue/choice.js';
import { openThreadPool, threadCount } from '../core/threads/pool.js';
import type { Pool } from '../core/threads/task.js';
import { type Passage, type SegmentBatch, shardPassages } from '../formats/passages.js';
import draftTask, { type DraftShard } from './draft.task.js';
import { type BackendSetup, startBackend } from './system.js';

export type DraftPool = Pool<DraftShard, Draft[][]>;

/** A thread compiles the decoder for itself, which it repays only over a few shards. */
export const SHARDS_FOR_THREADS = 4;

/** A network is quick only on many sentences of like length at once. */
const NEURAL_SHARD_CHARACTERS = 60_000;

const stayOpen = async (): Promise<void> => {};

/** Where an engine's backend runs: on the calling thread, or on threads. Each starts when first needed, and stays. */
export class Drafters {
  private local?: Promise<Backend>;
  private threads?: Promise<DraftPool>;

  constructor(private readonly setup: BackendSetup) {}

  shardsOf(batches: AsyncIterable<SegmentBatch> | Iterable<SegmentBatch>): AsyncGenerator<Passage[]> {
    return shardPassages(
      batches,
      ['neural', 'steered'].includes(this.setup.kind) ? NEURAL_SHARD_CHARACTERS : undefined,
    );
  }

  /** The pool for a job with at least this many shards. Closing it ends the job, not the engine's threads. */
  async poolFor(shards: number, options: PoolOptions & { inBackground?: boolean }): Promise<DraftPool> {
    if (options.queue !== undefined && this.setup.kind === 'chat')
      throw new UsageError('a chat system sends text only to its endpoint, so it takes no --queue');
    if (options.queue !== undefined) return openPoolFor(draftTask, this.setup, options);
    // Threads beyond the processors would add memory and nothing else. A neural model brings its own.
    const size = this.setup.kind !== 'phrase' ? 1 : Math.min(threadCount(options.threads), threadCount());
    if ((options.inBackground && this.setup.kind === 'phrase') || (size > 1 && shards >= SHARDS_FOR_THREADS)) {
      this.threads ??= openThreadPool(draftTask.name, this.setup, size, draftTask.youngMegabytes);
      return { ...(await this.threads), close: stayOpen };
    }
    this.local ??= startBackend(this.setup, options);
    const backend = await this.local;
    return { size: 1, run: ({ documents, request }) => backend.draft(documents, request), close: stayOpen };
  }

  async close(): Promise<void> {
    // One that failed to start has told its caller already.
    const started = await Promise.allSettled([this.local, this.threads]);
    this.local = this.threads = undefined;
    for (const each of started) if (each.status === 'fulfilled') await each.value?.close?.();
  }
}
