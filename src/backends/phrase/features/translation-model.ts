import { quickLog } from '../../../core/quick-math.js';
import { LOG_UNIT } from '../../../models/phrases/lexical-weights.js';
import * as layout from '../../../models/phrases/record.js';
import { PAIR_COUNT, pairRow } from '../../../models/phrases/record.js';
import type { PairFeature } from './feature.js';

/** The four scores of Moses, in its order. */
export const translationModel: PairFeature = () => ({
  scores: { 'p(f|e)': 0.8, 'lex(f|e)': 0.4, 'p(e|f)': 0.75, 'lex(e|f)': 0.25 },
  start: () => ({
    isQuick: true,
    score(record, scores, offset, stride) {
      for (let pair = 0, at = offset; pair < record[PAIR_COUNT]; pair++, at += stride) {
        const row = pairRow(pair);
        scores[at] = quickLog(record[row + layout.JOINT_COUNT] / record[row + layout.TARGET_COUNT]);
        scores[at + 1] = record[row + layout.LEXICAL_SOURCE] * LOG_UNIT;
        scores[at + 2] = quickLog(record[row + layout.JOINT_COUNT] / record[layout.SOURCE_COUNT]);
        scores[at + 3] = record[row + layout.LEXICAL_TARGET] * LOG_UNIT;
      }
    },
  }),
});
