import { availableParallelism } from 'node:os';
import { packagePath } from '../package-files.js';
import { resultOf } from './outcome.js';
import type { Pool, Task } from './task.js';

export const threadCount = (threads?: number): number => threads ?? availableParallelism();

/** Local threads for a task. With one thread the work runs in place, so pass 1 for input too small to repay a start. */
export async function openPool<Context, Shard, Result>(
  task: Task<Context, Shard, Result>,
  context: Context,
  threads?: number,
): Promise<Pool<Shard, Result>> {
  const size = threadCount(threads);
  if (size <= 1) {
    const work = task.start(context);
    return { size: 1, run: async (shard) => work(shard), close: async () => {} };
  }
  return openThreadPool(task.name, context, size, task.youngMegabytes);
}

export async function openThreadPool<Shard, Result>(
  name: string,
  context: unknown,
  size: number,
  youngMegabytes?: number,
): Promise<Pool<Shard, Result>> {
  const { Piscina } = await import('piscina');
  const piscina = new Piscina({
    filename: packagePath('dist', 'thread.js'),
    workerData: { name, context },
    // Further threads start when there is work for them, and then stay.
    minThreads: Math.min(size, 2),
    maxThreads: size,
    idleTimeout: Number.POSITIVE_INFINITY,
    // Flags such as a loader or --input-type belong to the host program and can stop a worker from starting.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: youngMegabytes },
  });
  return { size, run: async (shard) => resultOf(await piscina.run(shard)), close: () => piscina.destroy() };
}

/** What `run` gives for each item, in their order, reading only as far ahead as keeps the pool busy. */
export async function* runInOrder<Item, Result>(
  pool: { size: number },
  items: Iterable<Item> | AsyncIterable<Item>,
  run: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const lookAhead = (): number => (pool.size === 1 ? 1 : pool.size * 4);
  const running: Promise<Result>[] = [];
  for await (const item of items) {
    const result = run(item);
    // A failure is raised when its turn comes, not as an unhandled rejection.
    result.catch(() => {});
    running.push(result);
    while (running.length >= lookAhead()) yield await (running.shift() as Promise<Result>);
  }
  for (const result of running) yield await result;
}

/** The results of `shards` in their order, in flat memory. */
export const mapInOrder = <Shard, Result>(
  pool: Pool<Shard, Result>,
  shards: Iterable<Shard> | AsyncIterable<Shard>,
): AsyncGenerator<Result> => runInOrder(pool, shards, (shard) => pool.run(shard));

/** Opens a pool, maps the shards in order and closes it. */
export async function* runShards<Context, Shard, Result>(
  task: Task<Context, Shard, Result>,
  context: Context,
  shards: Iterable<Shard> | AsyncIterable<Shard>,
  threads?: number,
): AsyncGenerator<Result> {
  const useful = Array.isArray(shards) ? Math.min(threadCount(threads), shards.length) : threads;
  const pool = await openPool(task, context, useful);
  try {
    yield* mapInOrder(pool, shards);
  } finally {
    await pool.close();
  }
}

/** Cuts `0 … count` into consecutive ranges of at most `size`. */
export function rangesOf(count: number, size: number): { start: number; end: number }[] {
  return Array.from({ length: Math.ceil(count / size) }, (_, index) => ({
    start: index * size,
    end: Math.min(count, (index + 1) * size),
  }));
}
