export type { PhraseExplanation } from './backend.js';
export type { NeuralCandidate } from './neural/decode.js';
export { buildShortlist, type ShortlistOptions, type ShortlistSummary } from './neural/shortlist/build.js';
export { METHOD_NAMES, type MethodName } from './phrase/methods.js';
