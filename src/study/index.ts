export type { ExperimentScores } from './compare.js';
export { type DemoOptions, type DemoResult, runDemo } from './demo.js';
export { type ExperimentOptions, type ExperimentResult, type ExperimentSystem, runExperiment } from './experiment.js';
export type { LineExplanation, PhraseExplanation } from './explain.js';
export { type DocumentExplanation, explainFile } from './explain-file.js';
export { type SelectOptions, type SelectSummary, selectPairs } from './select.js';
export { type AdaptTableOptions, type AdaptTableSummary, adaptTable } from './table/adapt-table.js';
