import { basename } from 'node:path';
import type { LimitFunction } from 'p-limit';
import { type CommonOptions, type Reporter, silentReporter } from '../../core/options.js';
import { openThreadPool, threadCount } from '../../core/threads/pool.js';
import type { Pool } from '../../core/threads/task.js';
import { DATABASE_FILE, type Project } from '../database/project.js';
import { modelMemory } from './cache.js';
import { finishedTraining, trainingPlan } from './plan.js';
import stepTask, { STEPS, type Step, type StepContext, type StepResult, type StepShard } from './step.task.js';

/** With less text, the steps are over sooner than threads start. */
const THREADED_BYTES = 5e6;
/** A step's working memory is some ten times the project's file, so above this they take turns. */
const LARGE_BYTES = 250e6;

/**
 * Starts the next group of steps, in order as threads fall free, and returns once one is left free for the caller.
 * Asking for the model of a step that still runs waits for it.
 */
export type StartSteps = () => Promise<void>;

type StepPool = Pool<StepShard, StepResult>;

function bytesOf({ db }: Project): number {
  return db.prepare('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size').pluck().get() as number;
}

/** Runs groups of steps on one set of threads. These end with the last step, which gives their memory back. */
class StepRunner {
  private readonly waiting: Step[][];
  private isStopped = false;
  private closing?: Promise<void>;

  private constructor(
    private readonly project: Project,
    groups: Step[][],
    private readonly pool: StepPool,
    private readonly inLane: LimitFunction,
    private readonly reporter: Reporter,
  ) {
    this.waiting = [...groups];
  }

  static async open(
    project: Project,
    groups: Step[][],
    options: CommonOptions,
    returnsModels: boolean,
  ): Promise<StepRunner> {
    const threads = threadCount(options.threads);
    const lanes = Math.min(threads, Math.max(...groups.map(({ length }) => length)));
    const { folder } = project;
    const context: StepContext = {
      folder,
      plan: trainingPlan(project),
      threads: Math.ceil(threads / lanes),
      returnsModels,
    };
    const { default: pLimit } = await import('p-limit');
    const pool: StepPool = await openThreadPool(stepTask.name, context, lanes);
    return new StepRunner(project, groups, pool, pLimit(lanes), options.reporter ?? silentReporter);
  }

  async startNext(): Promise<void> {
    const endings = (this.waiting.shift() ?? []).map((step) => {
      const ending = this.inLane(() => this.take(step));
      modelMemory(this.project).expected.set(step, ending);
      return ending;
    });
    if (this.waiting.length === 0) this.closeWhenDone();
    // A later failure is raised when the step's model is asked for.
    await Promise.race([Promise.all(endings), this.inLane(() => {})]);
  }

  /** Drops the steps that still wait. No thread may go on writing once the project's lock is let go. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await this.closeWhenDone();
    modelMemory(this.project).expected.clear();
  }

  private closeWhenDone(): Promise<void> {
    this.closing ??= Promise.allSettled(modelMemory(this.project).expected.values()).then(() => this.pool.close());
    return this.closing;
  }

  private async take(step: Step): Promise<void> {
    const { held, expected } = modelMemory(this.project);
    const { label, after } = STEPS[step];
    if (after) await expected.get(after);
    if (this.isStopped) return;
    const stage = this.reporter.stage(label);
    const { warnings, models } = await this.pool.run({ step, models: held });
    for (const [key, model] of models) held.set(key, model);
    stage.done();
    for (const warning of warnings) this.reporter.warn(warning);
  }
}

/** Each step gets a thread that ends with it, and leaves its models on the disk alone. */
async function takeInTurn(project: Project, steps: Step[], options: CommonOptions): Promise<void> {
  for (const step of steps) {
    const runner = await StepRunner.open(project, [[step]], options, false);
    await runner.startNext().finally(() => runner.stop());
  }
}

/** Lets `work` have the models of each group made in other threads ahead of their use, where that pays. */
export async function withStepsAhead<Result>(
  project: Project,
  groups: Step[][],
  options: CommonOptions,
  work: (start: StartSteps) => Promise<Result>,
): Promise<Result> {
  const { db } = project;
  const [bytes, threads] = [bytesOf(project), threadCount(options.threads)];
  const isSeenByOthers = !db.inTransaction && basename(db.name) === DATABASE_FILE;
  const pays = bytes > LARGE_BYTES || (threads > 1 && bytes > THREADED_BYTES);
  const isTrained = finishedTraining(project)?.scope === trainingPlan(project).scope;
  if (!pays || !isSeenByOthers || isTrained) return work(async () => {});

  if (bytes > LARGE_BYTES) {
    const waiting = [...groups];
    return work(() => takeInTurn(project, waiting.shift() ?? [], options));
  }
  const runner = await StepRunner.open(project, groups, options, true);
  try {
    return await work(() => runner.startNext());
  } finally {
    await runner.stop();
  }
}
