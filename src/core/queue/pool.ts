import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { type Reporter, silentReporter } from '../options.js';
import { type Outcome, resultOf } from '../threads/outcome.js';
import type { Pool, Task } from '../threads/task.js';
import { hashOfContext, keepModel, offerModel } from './models.js';
import {
  KEY_PREFIX,
  LEASE_SECONDS,
  leaseKey,
  QUEUE_NAME,
  releaseName,
  resultsKey,
  type ShardJob,
  type ShardReply,
  threadsOfWorker,
} from './protocol.js';
import { connectToQueue, type QueueServer } from './server.js';

const BEAT_SECONDS = 2;
/** How long a run waits for a server that has gone away. */
const PATIENCE_SECONDS = 120;
const QUIET_SECONDS = 1;
const CLEANUP_MS = 2000;

interface Waiting {
  job: ShardJob;
  resolve(outcome: Outcome<unknown>): void;
  reject(error: Error): void;
}

const jobIdOf = ({ run, number }: ShardJob): string => `${run}-${number}`;

/**
 * The server is trusted with nothing: a shard stays here until its result arrives, and whatever the server loses is
 * sent again. Of two results for one shard, the second is ignored.
 */
class QueuePool<Shard, Result> implements Pool<Shard, Result> {
  private readonly queue: Queue<ShardJob>;
  /** Blocks while it waits for results, so it is a connection of its own. */
  private readonly listener: Redis;
  private readonly waiting: Map<number, Waiting> = new Map();
  private heartbeat?: NodeJS.Timeout;
  private failure?: Error;
  private shards = 0;
  private threads = 0;
  private missedBeats = 0;
  private hasWarned = false;

  constructor(
    private readonly server: QueueServer,
    private readonly header: Omit<ShardJob, 'number' | 'shard'>,
    private readonly context: unknown,
    private readonly reporter: Reporter,
  ) {
    this.queue = new server.bullmq.Queue(QUEUE_NAME, {
      connection: server.client,
      prefix: KEY_PREFIX,
      streams: { events: { maxLen: 100 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: 100 },
    });
    this.listener = server.client.duplicate();
    // The main connection reports an outage, and a refused command rejects.
    this.queue.on('error', () => {});
    this.listener.on('error', () => {});
  }

  /** Follows the workers as they come and go. */
  get size(): number {
    return Math.max(2, this.threads);
  }

  async start(): Promise<void> {
    const stopped = new Promise<never>((_, reject) => {
      this.heartbeat = setInterval(() => {
        if (++this.missedBeats * BEAT_SECONDS <= PATIENCE_SECONDS) this.beat().catch((error) => this.fail(error));
        else reject(this.fail(new Error(`no answer in ${PATIENCE_SECONDS} seconds`)));
      }, BEAT_SECONDS * 1000);
    });
    await Promise.race([stopped, this.restore()]).catch((error) => Promise.reject(this.fail(error)));
    this.collect().catch((error) => this.fail(error));
  }

  async run(shard: Shard): Promise<Result> {
    if (this.failure) throw this.failure;
    const job = { ...this.header, number: this.shards++, shard: serialize(shard).toString('base64') };
    const outcome = new Promise<Outcome<unknown>>((resolve, reject) => {
      this.waiting.set(job.number, { job, resolve, reject });
    });
    this.submit([job]).catch((error) => this.fail(error));
    return resultOf(await outcome) as Result;
  }

  async close(): Promise<void> {
    const { run } = this.header;
    const { client } = this.server;
    const unfinished = [...this.waiting.values()].map(({ job }) => jobIdOf(job));
    this.fail(new Error('the run has ended'));
    clearInterval(this.heartbeat);
    this.listener.disconnect();
    // What cannot be deleted now expires by itself.
    if (client.status === 'ready') {
      const removals = [client.del(leaseKey(run), resultsKey(run)), ...unfinished.map((id) => this.queue.remove(id))];
      await Promise.race([Promise.allSettled(removals), delay(CLEANUP_MS, undefined, { ref: false })]);
    }
    client.disconnect();
    await this.queue.close();
  }

  private fail(error: unknown): Error {
    this.failure ??= this.server.explain(error);
    for (const { reject } of this.waiting.values()) reject(this.failure);
    this.waiting.clear();
    return this.failure;
  }

  /** A job that is still on the server is left as it is. */
  private async submit(jobs: ShardJob[]): Promise<void> {
    await this.queue.addBulk(jobs.map((data) => ({ name: data.task, data, opts: { jobId: jobIdOf(data) } })));
  }

  private async beat(): Promise<void> {
    const { client } = this.server;
    const [workers] = await Promise.all([
      this.queue.getWorkers(),
      client.set(leaseKey(this.header.run), '', 'EX', LEASE_SECONDS),
      keepModel(client, this.header.model),
    ]);
    // The server lists the clients of all its databases.
    const ours = workers.filter(({ db }) => Number(db) === client.options.db);
    this.threads = ours.reduce((sum, { rawname }) => sum + threadsOfWorker(rawname), 0);
    this.missedBeats = 0;
  }

  /** Gives the server all that this run needs. */
  private async restore(): Promise<void> {
    await offerModel(this.server.client, this.header.model, this.context);
    await this.beat();
    await this.submit([...this.waiting.values()].map(({ job }) => job));
  }

  private async collect(): Promise<void> {
    while (!this.failure) {
      const entry = await this.listener.blpopBuffer(resultsKey(this.header.run), QUIET_SECONDS);
      if (entry) {
        const { number, outcome }: ShardReply = deserialize(entry[1]);
        this.waiting.get(number)?.resolve(outcome);
        this.waiting.delete(number);
      } else await this.explainSilence();
    }
  }

  /** Results are used in order, so any lost shard soon is the oldest, and stops the flow. */
  private async explainSilence(): Promise<void> {
    const [oldest] = this.waiting.values();
    if (!oldest) return;
    const state = await this.queue.getJobState(jobIdOf(oldest.job));
    if (state === 'unknown') return this.restore();
    if (state === 'failed') {
      const reason = (await this.queue.getJob(jobIdOf(oldest.job)))?.failedReason;
      throw new Error(`the workers could not finish shard ${oldest.job.number + 1}: ${reason}`);
    }
    if (this.threads === 0 && !this.hasWarned) {
      this.reporter.warn(`waiting for a worker; start one with "genrewise worker --queue ${this.server.name}"`);
    }
    this.hasWarned = this.threads === 0;
  }
}

/** Runs a task's shards on the workers of a queue. The context must survive `saveModel`. */
export async function openQueuePool<Context, Shard, Result>(
  task: Task<Context, Shard, Result>,
  context: Context,
  url: string,
  reporter: Reporter = silentReporter,
): Promise<Pool<Shard, Result>> {
  const header = { release: releaseName(), run: randomUUID(), task: task.name, model: await hashOfContext(context) };
  const pool = new QueuePool<Shard, Result>(await connectToQueue(url, reporter), header, context, reporter);
  try {
    await pool.start();
  } catch (error) {
    await pool.close();
    throw error;
  }
  return pool;
}
