export type { Engine, LineTranslation, TranslatedPassage, TranslateOptions } from './engine.js';
export { type DocumentExplanation, explainFile } from './explain/file.js';
export { learnPairs, type PairToLearn } from './learn.js';
export { type NeuralOptions, type NeuralTranslation, translateNeural } from './neural.js';
export { type AdaptOptions, type AdaptSummary, adaptProject } from './systems/adapt.js';
export { type BuildOptions, type BuildSummary, buildProject } from './systems/build.js';
export { closeSystem, type OpenSystemOptions, openSystem, translateLines, translateStream } from './translate.js';
export { type TranslateFileOptions, translateFile } from './translate-file.js';
