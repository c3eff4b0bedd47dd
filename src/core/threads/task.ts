/**
 * One kind of work on shards. It is the default export of `NAME.task.ts`, which the build turns into a worker module.
 * Context, shards and results are plain data; typed arrays on shared memory reach threads without a copy.
 */
export interface Task<Context, Shard, Result> {
  readonly name: string;
  /** Runs once per thread, and returns the function that does one shard. */
  readonly start: (context: Context) => (shard: Shard) => Result | Promise<Result>;
  /** For work that makes little garbage: a thread's room for new objects, in place of V8's 48 MB. */
  readonly youngMegabytes?: number;
}

/** `name` is the file's name without `.task.ts`, and is unique in the source tree. */
export function defineTask<Context, Shard, Result>(
  name: string,
  start: Task<Context, Shard, Result>['start'],
  youngMegabytes?: number,
): Task<Context, Shard, Result> {
  return { name, start, youngMegabytes };
}

/** Runs the shards of one task, wherever that happens. */
export interface Pool<Shard, Result> {
  /** How many shards can run at once. */
  readonly size: number;
  run(shard: Shard): Promise<Result>;
  close(): Promise<void>;
}
