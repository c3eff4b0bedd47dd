export { type CheckConsistencyOptions, checkConsistency } from './check.js';
export { type MeasureConsistencyOptions, measureConsistency } from './measure.js';
export { measureSegmentations, type UsedPhrase } from './segmentations.js';
export type {
  ConsistencyFinding,
  ConsistencyMeasures,
  ConsistencyResult,
  ConsistencyScores,
  Rendering,
  SystemConsistency,
  TermOccurrence,
  TranslatedText,
} from './types.js';
