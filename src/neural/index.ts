export type { NeuralCandidate } from './decode.js';
export type { BleuGain } from './dev-choice.js';
export {
  type NeuralCondition,
  type NeuralDomain,
  type NeuralExperiment,
  type NeuralExperimentOptions,
  type NeuralSetScores,
  neuralExperiment,
} from './experiment.js';
export type { VocabularyOverlap } from './overlap.js';
export { buildShortlist, type ShortlistOptions, type ShortlistSummary } from './shortlist/build.js';
export { type NeuralOptions, type NeuralTranslation, translateNeural } from './translate.js';
