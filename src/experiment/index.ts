export type { ExperimentScores } from './compare.js';
export { type DemoOptions, type DemoResult, runDemo } from './demo/demo.js';
export { type ExperimentOptions, type ExperimentResult, type ExperimentSystem, runExperiment } from './experiment.js';
export type { NeuralCondition } from './neural/conditions.js';
export {
  type NeuralDomain,
  type NeuralExperiment,
  type NeuralExperimentOptions,
  type NeuralSetScores,
  neuralExperiment,
} from './neural/experiment.js';
export type { VocabularyOverlap } from './neural/overlap.js';
export type { SelftrainOptions } from './selftrain/options.js';
export { selftrainProject } from './selftrain/selftrain.js';
export type { SelftrainSummary } from './selftrain/summary.js';
export type { BleuGain } from './significance.js';
