export type { QueueOptions } from '../core/options.js';
export { type QueueWorker, startWorker, type WorkerOptions } from '../parallel/queue-worker.js';
export type { SelftrainOptions } from './options.js';
export { selftrainProject } from './selftrain.js';
export type { SelftrainSummary } from './summary.js';
