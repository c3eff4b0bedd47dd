export { type AlignCorpusOptions, type AlignedPair, alignCorpus, type CorpusAlignment } from './align-corpus.js';
export type { Symmetrization } from './symmetrizations.js';
