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
} from './commands.js';
