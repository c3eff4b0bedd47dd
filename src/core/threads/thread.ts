import { workerData } from 'piscina';
import { loadTask } from './load-task.js';
import { captureOutcome, type Outcome } from './outcome.js';

const task = await loadTask(workerData.name);
let work: ((shard: unknown) => unknown) | undefined;

export default function runShard(shard: unknown): Promise<Outcome<unknown>> {
  return captureOutcome(() => {
    work ??= task.start(workerData.context);
    return work(shard);
  });
}
