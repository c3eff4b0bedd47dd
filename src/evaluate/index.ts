export type { BootstrapEstimate } from './bootstrap.js';
export type { MetricName } from './metric-names.js';
export { type ChoiceOptions, chooseCandidate } from './rerank.js';
export type { RerankChoice } from './rerank.task.js';
export { type RerankOptions, rerankFile } from './rerank-file.js';
export { mergeSubwords } from './rerank-lines.js';
export {
  type GroupScores,
  type ScoreOptions,
  type ScoreResult,
  type Scores,
  type SystemScores,
  scoreTexts,
} from './score.js';
export { type ScoreFilesOptions, scoreFiles } from './score-files.js';
export type { TokenizerName } from './tokenizers/rules.js';
