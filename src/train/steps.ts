import { basename } from 'node:path';
import { type CommonOptions, silentReporter } from '../core/options.js';
import { openThreadPool, threadCount } from '../parallel/pool.js';
import { DATABASE_FILE, type Project } from '../store/project.js';
import { finishedTraining, trainingPlan } from './plan.js';
import stepTask, { type Step, type StepContext } from './step.task.js';

/** With less text, the steps are over sooner than threads start. */
const THREADED_BYTES = 5e6;
/** A step's working memory is some ten times the project's file, so above this they take turns. */
const LARGE_BYTES = 250e6;

function bytesOf({ db }: Project): number {
  return db.prepare('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size').pluck().get() as number;
}

/**
 * Fills the caches of independent steps ahead of their use, where that pays. Each gets a thread of its own, so that
 * steps run side by side, and so that a step's memory is given back when it ends.
 */
export async function takeStepsAhead(project: Project, steps: Step[], options: CommonOptions): Promise<void> {
  const { db, folder } = project;
  const { reporter = silentReporter } = options;
  const [plan, bytes, threads] = [trainingPlan(project), bytesOf(project), threadCount(options.threads)];
  const isSeenByOthers = !db.inTransaction && basename(db.name) === DATABASE_FILE;
  const pays = bytes > LARGE_BYTES || (threads > 1 && bytes > THREADED_BYTES);
  if (!pays || !isSeenByOthers || finishedTraining(project)?.scope === plan.scope) return;

  const lanes = bytes > LARGE_BYTES ? 1 : Math.min(threads, steps.length);
  const context: StepContext = { folder, plan, threads: Math.ceil(threads / lanes) };
  const waiting = [...steps];
  const runLane = async (): Promise<void> => {
    for (let step = waiting.shift(); step !== undefined; step = waiting.shift()) {
      const stage = reporter.stage(step);
      const thread = await openThreadPool<Step, string[]>(stepTask.name, context, 1);
      const warnings = await thread.run(step).finally(thread.close);
      stage.done();
      for (const warning of warnings) reporter.warn(warning);
    }
  };
  // No thread may go on writing after a failure has let go of the project's lock.
  const outcomes = await Promise.allSettled(Array.from({ length: lanes }, runLane));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}
