export { type AlignCorpusOptions, alignCorpus, type CorpusAlignment } from './alignment/align-corpus.js';
export type { Symmetrization } from './alignment/symmetrizations.js';
export {
  type BuildLanguageModelOptions,
  type BuiltLanguageModel,
  buildLanguageModel,
  type LanguageModelScores,
  type MixedLanguageModel,
  type MixLanguageModelsOptions,
  mixLanguageModels,
  type ScoreLanguageModelOptions,
  scoreWithLanguageModel,
} from './language/commands.js';
