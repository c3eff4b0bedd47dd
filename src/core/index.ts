export { InputError, UsageError } from './errors.js';
export type { CommonOptions, Reporter, Stage } from './options.js';
export { type QueueWorker, startWorker, type WorkerOptions } from './queue/worker.js';
