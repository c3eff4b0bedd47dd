export type { ExperimentScores } from './compare.js';
export { type DemoOptions, type DemoResult, runDemo } from './demo.js';
export { type ExperimentOptions, type ExperimentResult, type ExperimentSystem, runExperiment } from './experiment.js';
