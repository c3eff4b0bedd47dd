export type { NeuralCandidate } from './neural/decode.js';
export { buildShortlist, type ShortlistOptions, type ShortlistSummary } from './neural/shortlist/build.js';
export { type NeuralOptions, type NeuralTranslation, translateNeural } from './neural/translate.js';
export type { LineExplanation, PhraseExplanation } from './phrase/explain.js';
export { METHOD_NAMES, type MethodName } from './phrase/methods.js';
export type { LoadedSystem } from './phrase/system.js';
