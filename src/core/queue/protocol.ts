import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { packagePath } from '../package-files.js';
import type { Outcome } from '../threads/outcome.js';

/** Every key on the server starts with it. */
export const KEY_PREFIX = 'genrewise';
export const QUEUE_NAME = 'shards';

/** One shard, as a BullMQ job. Releases must agree on `release`, `run` and `number` to tell each other apart. */
export interface ShardJob {
  release: string;
  /** Names the pool that waits for the result. */
  run: string;
  number: number;
  task: string;
  /** The SHA-256 of the task's context. */
  model: string;
  /** In the format of `v8.serialize`, which keeps typed arrays, and then in base64. */
  shard: string;
}

/** An entry in a run's list of results, in the format of `v8.serialize`. */
export interface ShardReply {
  number: number;
  outcome: Outcome<unknown>;
}

/** A run's lease and results outlast its coordinator by this long. Workers drop the shards of a run with no lease. */
export const LEASE_SECONDS = 15;

export const leaseKey = (run: string): string => `${KEY_PREFIX}:run:${run}`;
export const resultsKey = (run: string): string => `${KEY_PREFIX}:results:${run}`;

/** BullMQ lists workers by name, so the name tells how many shards each takes at once. */
export const workerName = (threads: number): string => `threads-${threads}`;
export const threadsOfWorker = (listedName: string): number => Number(/threads-(\d+)$/.exec(listedName)?.[1] ?? 1);

export const taskNames = (): string[] =>
  readdirSync(packagePath('dist', 'tasks'))
    .map((file) => basename(file, '.js'))
    .sort();

/** The version, and a digest of the tasks. They import their code by content hash, so it covers that too. */
export function releaseName(): string {
  const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const code = createHash('sha256');
  for (const name of taskNames()) code.update(readFileSync(packagePath('dist', 'tasks', `${name}.js`)));
  return `${version} (build ${code.digest('hex').slice(0, 8)})`;
}
