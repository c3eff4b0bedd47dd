export type { ImportedCorpus } from '../store/add-corpus.js';
export type { CorpusKind } from '../store/corpora.js';
export { type DevDocument, holdOutDevSet, readDevSet } from '../store/dev-set.js';
export { type CorpusInfo, type ProjectInfo, projectInfo } from '../store/info.js';
export { type Project, type ProjectMode, type ProjectSettings, withProject } from '../store/project.js';
export { type ImportOptions, importCorpora } from './import.js';
export { type ImportPairsOptions, importPairs, type PairToImport } from './import-pairs.js';
export { type RemovedText, removeCorpus } from './remove.js';
export { type TrainOptions, type TrainSummary, trainProject } from './train.js';
