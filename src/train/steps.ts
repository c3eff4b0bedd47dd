import { basename } from 'node:path';
import { type CommonOptions, type Reporter, silentReporter } from '../core/options.js';
import { openThreadPool, threadCount } from '../parallel/pool.js';
import type { Pool } from '../parallel/task.js';
import { DATABASE_FILE, type Project } from '../store/project.js';
import { modelMemory } from './cache.js';
import { finishedTraining, trainingPlan } from './plan.js';
import stepTask, { STEPS, type Step, type StepContext, type StepResult, type StepShard } from './step.task.js';

/** With less text, the steps are over sooner than threads start. */
const THREADED_BYTES = 5e6;
/** A step's working memory is some ten times the project's file, so above this they take turns. */
const LARGE_BYTES = 250e6;

/** Starts steps in their order, as threads fall free. Asking for one of their models then waits for its step. */
export type StartSteps = (steps: Step[]) => Promise<void>;

function bytesOf({ db }: Project): number {
  return db.prepare('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size').pluck().get() as number;
}

class StepRunner {
  private readonly closings: Promise<void>[] = [];
  private isStopped = false;

  constructor(
    private readonly project: Project,
    private readonly reporter: Reporter,
  ) {}

  /** Runs steps side by side. Their threads end with the last of them, which gives the memory back. */
  async start(steps: Step[], threads: number, returnsModels: boolean): Promise<void> {
    const { project } = this;
    const lanes = Math.min(threads, steps.length);
    const context: StepContext = {
      folder: project.folder,
      plan: trainingPlan(project),
      threads: Math.ceil(threads / lanes),
      returnsModels,
    };
    const { default: pLimit } = await import('p-limit');
    const inLane = pLimit(lanes);
    const pool = await openThreadPool<StepShard, StepResult>(stepTask.name, context, lanes);
    const endings = steps.map((step) => {
      const ending = inLane(() => this.take(step, pool));
      modelMemory(project).expected.set(step, ending);
      return ending;
    });
    // A failure is raised when the step's model is asked for.
    this.closings.push(Promise.allSettled(endings).then(pool.close));
  }

  /** Waits for the steps that were started, and raises the first failure. */
  async finish(): Promise<void> {
    await Promise.all([...this.closings, ...modelMemory(this.project).expected.values()]);
  }

  /** Drops the steps that still wait. No thread may go on writing once the project's lock is let go. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all(this.closings);
    modelMemory(this.project).expected.clear();
  }

  private async take(step: Step, pool: Pool<StepShard, StepResult>): Promise<void> {
    const { held, expected } = modelMemory(this.project);
    const { label, after } = STEPS[step];
    if (after) await expected.get(after);
    if (this.isStopped) return;
    const stage = this.reporter.stage(label);
    const { warnings, models } = await pool.run({ step, models: held });
    for (const [key, model] of models) held.set(key, model);
    stage.done();
    for (const warning of warnings) this.reporter.warn(warning);
  }
}

/** Lets `work` have models made in other threads ahead of their use, where that pays. */
export async function withStepsAhead<Result>(
  project: Project,
  options: CommonOptions,
  work: (start: StartSteps) => Promise<Result>,
): Promise<Result> {
  const { db } = project;
  const [bytes, threads] = [bytesOf(project), threadCount(options.threads)];
  const isSeenByOthers = !db.inTransaction && basename(db.name) === DATABASE_FILE;
  const pays = bytes > LARGE_BYTES || (threads > 1 && bytes > THREADED_BYTES);
  const isTrained = finishedTraining(project)?.scope === trainingPlan(project).scope;
  if (!pays || !isSeenByOthers || isTrained) return work(async () => {});

  const runner = new StepRunner(project, options.reporter ?? silentReporter);
  const takeTurns: StartSteps = async (steps) => {
    for (const step of steps) {
      await runner.start([step], threads, false);
      await runner.finish();
    }
  };
  try {
    return await work(bytes > LARGE_BYTES ? takeTurns : (steps) => runner.start(steps, threads, true));
  } finally {
    await runner.stop();
  }
}
