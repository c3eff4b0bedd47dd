export { type DemoOptions, type DemoResult, runDemo } from './demo/demo.js';
export { type ExperimentOptions, type ExperimentResult, runExperiment } from './experiment.js';
export { type NeuralExperiment, type NeuralExperimentOptions, neuralExperiment } from './neural/experiment.js';
export type { SelftrainOptions } from './selftrain/options.js';
export { selftrainProject } from './selftrain/selftrain.js';
export type { SelftrainSummary } from './selftrain/summary.js';
