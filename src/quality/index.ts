export { type MeasureConsistencyOptions, measureConsistency } from './consistency/measure.js';
export { measureSegmentations, type UsedPhrase } from './consistency/segmentations.js';
export type {
  ConsistencyFinding,
  ConsistencyMeasures,
  ConsistencyResult,
  ConsistencyScores,
  Rendering,
  SystemConsistency,
  TermOccurrence,
  TranslatedText,
} from './consistency/types.js';
export type { MetricName } from './metrics/metric-names.js';
export type { TokenizerName } from './metrics/tokenizers/rules.js';
export { type ChoiceOptions, chooseCandidate } from './rerank/choose.js';
export { type RerankOptions, rerankFile } from './rerank/file.js';
export { mergeSubwords } from './rerank/lines.js';
export type { RerankChoice } from './rerank/rerank.task.js';
export type { BootstrapEstimate } from './scoring/bootstrap.js';
export {
  type GroupScores,
  type ScoreOptions,
  type ScoreResult,
  type Scores,
  type SystemScores,
  scoreTexts,
} from './scoring/score.js';
export { type ScoreFilesOptions, scoreFiles } from './scoring/score-files.js';
