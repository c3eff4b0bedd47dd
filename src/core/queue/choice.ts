import type { CommonOptions, QueueOptions } from '../options.js';
import { openPool } from '../threads/pool.js';
import type { Pool, Task } from '../threads/task.js';

export type PoolOptions = Pick<CommonOptions, 'threads' | 'reporter'> & QueueOptions;

/** The workers of a queue if one is named, and else local threads. */
export async function openPoolFor<Context, Shard, Result>(
  task: Task<Context, Shard, Result>,
  context: Context,
  { threads, queue, reporter }: PoolOptions,
): Promise<Pool<Shard, Result>> {
  if (queue === undefined) return openPool(task, context, threads);
  return (await import('./pool.js')).openQueuePool(task, context, queue, reporter);
}
