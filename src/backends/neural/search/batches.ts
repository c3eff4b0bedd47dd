import type { NeuralModel } from '../model.js';
import type { Forward, Source } from '../network/network.js';

/** Of sentences times source pieces. Enough to keep the processor busy, while the attention caches stay small. */
const BATCH_CELLS = 1400;
const USUAL_BEAM = 4;

/**
 * Runs `work` on each batch of sources, and gives its results in the order of the sources. Those of like length go
 * together, as they end together. Their ids are the text's alone.
 */
export async function inBatches<Job extends Source & { beam: number }, Result>(
  { network, frame: [before, after] }: NeuralModel,
  jobs: Job[],
  work: (forward: Forward, batch: Job[]) => Promise<Result[]>,
): Promise<Result[]> {
  const batches: Job[][] = [];
  let cells = Infinity;
  for (const job of jobs.toSorted((one, other) => one.ids.length - other.ids.length)) {
    if (cells > BATCH_CELLS || batches[batches.length - 1].length === network.mostSources) {
      batches.push([]);
      cells = 0;
    }
    batches[batches.length - 1].push(job);
    cells += (before.length + job.ids.length + after.length) * Math.max(1, job.beam / USUAL_BEAM);
  }
  const results = new Map<Job, Result>();
  for (const batch of batches) {
    const forward = await network.forwardOver(batch.map((job) => ({ ...job, ids: [...before, ...job.ids, ...after] })));
    for (const [at, result] of (await work(forward, batch)).entries()) results.set(batch[at], result);
  }
  return jobs.map((job) => results.get(job) as Result);
}
