import { DOCUMENTS_END, DOCUMENTS_START, PAIR_COUNT, pairRow } from '../../../models/phrases/record.js';
import type { PairFeature } from './feature.js';

/** Tells how much of a pair's evidence is the system's own output, so that tuning can set the weight of such text. */
export const automaticShare: PairFeature = ({ isAutomatic }) =>
  isAutomatic && {
    scores: { 'automatic share': 0, 'automatic only': 0 },
    start: () => ({
      score(record, scores, offset, stride, whole) {
        for (let pair = 0; pair < record[PAIR_COUNT]; pair++) {
          const start = record[pairRow(pair) + DOCUMENTS_START];
          const listed = record[pairRow(pair) + DOCUMENTS_END] - start;
          let automatic = 0;
          for (let at = start; at < start + listed; at++) automatic += isAutomatic[whole[at]];
          scores[offset + pair * stride] = automatic / listed;
          scores[offset + pair * stride + 1] = automatic === listed ? 1 : 0;
        }
      },
    }),
  };
