import { homedir, hostname } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { checkOptions, PATH } from '../checks.js';
import { InputError } from '../errors.js';
import { type CommonOptions, silentReporter } from '../options.js';
import { captureOutcome, type Outcome } from '../threads/outcome.js';
import { openThreadPool, threadCount } from '../threads/pool.js';
import type { Pool } from '../threads/task.js';
import { fetchModel, MissingModel } from './models.js';
import {
  KEY_PREFIX,
  LEASE_SECONDS,
  leaseKey,
  QUEUE_NAME,
  releaseName,
  resultsKey,
  type ShardJob,
  type ShardReply,
  taskNames,
  workerName,
} from './protocol.js';
import { connectToQueue } from './server.js';

/** The shard of a worker that died goes to another one after about this long. */
const LOCK_MS = 8000;
const STALL_CHECK_MS = 1000;
/** A shard that outlives this many workers is taken to be what kills them. */
const MOST_STALLS = 5;
const IDLE_MS = 60_000;

export interface WorkerOptions extends CommonOptions {
  /** Where fetched models are kept. Defaults to `genrewise/models` in the user's cache folder. */
  cache?: string;
}

export interface QueueWorker {
  /** Finishes the shards in hand, and returns how many were done in all. */
  close(): Promise<{ shards: number }>;
}

interface LoadedTask {
  pool: Promise<Pool<unknown, unknown>>;
  running: number;
  idle?: NodeJS.Timeout;
}

/** Keeps threads for each task and model in use, and lets them go when they have been idle for a while. */
class LoadedTasks {
  private readonly loaded: Map<string, LoadedTask> = new Map();

  constructor(private readonly open: (job: ShardJob) => LoadedTask['pool']) {}

  async run(job: ShardJob): Promise<unknown> {
    const key = `${job.task} ${job.model}`;
    const task = this.loaded.get(key) ?? this.load(key, job);
    clearTimeout(task.idle);
    task.running++;
    try {
      return await (await task.pool).run(deserialize(Buffer.from(job.shard, 'base64')));
    } finally {
      if (--task.running === 0 && this.loaded.get(key) === task) {
        task.idle = setTimeout(() => this.unload(key, task), IDLE_MS);
      }
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.loaded].map(([key, task]) => this.unload(key, task)));
  }

  private load(key: string, job: ShardJob): LoadedTask {
    const task = { pool: this.open(job), running: 0 };
    this.loaded.set(key, task);
    task.pool.catch(() => this.loaded.delete(key));
    return task;
  }

  private async unload(key: string, { pool, idle }: LoadedTask): Promise<void> {
    clearTimeout(idle);
    this.loaded.delete(key);
    await (await pool).close();
  }
}

/** Serves the shards of commands that were given the same queue, until it is closed. */
export async function startWorker(url: string, options: WorkerOptions = {}): Promise<QueueWorker> {
  checkOptions(options, { cache: PATH });
  const { reporter = silentReporter } = options;
  const cache = options.cache ?? join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'genrewise', 'models');
  const threads = threadCount(options.threads);
  const release = releaseName();
  const { name, client, bullmq, explain } = await connectToQueue(url, reporter);
  // Even one shard at a time runs on a thread, so that this one stays free to renew its lock.
  const tasks = new LoadedTasks(async ({ task, model }) => {
    if (!taskNames().includes(task)) throw new InputError(`there is no task named ${JSON.stringify(task)}`);
    return openThreadPool(task, await fetchModel(client, model, cache, reporter), threads);
  });
  let shards = 0;

  async function outcomeOf(job: ShardJob): Promise<Outcome<unknown>> {
    const outcome = await captureOutcome(() => {
      if (job.release === release) return tasks.run(job);
      throw new InputError(`its version is ${release} and the command's is ${job.release}; install the same on both`);
    });
    if ('result' in outcome) return outcome;
    reporter.warn(`refused a shard: ${outcome.mistake}`);
    return { ...outcome, mistake: `the worker on ${hostname()}: ${outcome.mistake}` };
  }

  async function serve({ data: job }: { data: ShardJob }): Promise<void> {
    if (!(await client.exists(leaseKey(job.run)))) return;
    try {
      const reply: ShardReply = { number: job.number, outcome: await outcomeOf(job) };
      const key = resultsKey(job.run);
      await Promise.all([client.rpush(key, serialize(reply)), client.expire(key, LEASE_SECONDS)]);
      if ('result' in reply.outcome) shards++;
    } catch (error) {
      if (!(error instanceof MissingModel)) throw error;
    }
  }

  const worker = new bullmq.Worker<ShardJob>(QUEUE_NAME, serve, {
    connection: client,
    prefix: KEY_PREFIX,
    name: workerName(threads),
    concurrency: threads,
    lockDuration: LOCK_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: MOST_STALLS,
    runRetryDelay: STALL_CHECK_MS,
  });
  worker.on('failed', (_job, error) => reporter.warn(`a shard failed: ${error.message}`));
  // Lost connections and locks mend themselves. A command that the server refuses needs the user.
  worker.on('error', (error) => error.name === 'ReplyError' && reporter.warn(explain(error).message));
  await worker.waitUntilReady();
  reporter.note(`Serving ${name} with ${threads} thread${threads === 1 ? '' : 's'}, version ${release}`);
  return {
    async close(): Promise<{ shards: number }> {
      await worker.close(client.status !== 'ready');
      client.disconnect();
      await tasks.close();
      return { shards };
    },
  };
}
