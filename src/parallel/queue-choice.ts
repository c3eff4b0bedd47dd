import type { CommonOptions, QueueOptions } from '../core/options.js';
import { openPool } from './pool.js';
import type { Pool, Task } from './task.js';

export type PoolOptions = Pick<CommonOptions, 'threads' | 'reporter'> & QueueOptions;

/** The workers of a queue if one is named, and else local threads. */
export async function openPoolFor<Context, Shard, Result>(
  task: Task<Context, Shard, Result>,
  context: Context,
  { threads, queue, reporter }: PoolOptions,
): Promise<Pool<Shard, Result>> {
  if (queue === undefined) return openPool(task, context, threads);
  return (await import('./queue-pool.js')).openQueuePool(task, context, queue, reporter);
}
