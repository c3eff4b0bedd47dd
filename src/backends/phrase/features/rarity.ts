import { JOINT_COUNT, PAIR_COUNT, pairRow, TARGET_COUNT } from '../../../models/phrases/record.js';
import type { PairFeature } from './feature.js';

/** Tuned weights on small counts do the work of discounting (Foster, Kuhn and Johnson 2006). */
export const rarity: PairFeature = () => ({
  scores: { 'seen once': -1.6, 'pair rarity': -1.8, 'target rarity': -1.6 },
  start: () => ({
    isQuick: true,
    score(record, scores, offset, stride) {
      for (let pair = 0, at = offset; pair < record[PAIR_COUNT]; pair++, at += stride) {
        const count = record[pairRow(pair) + JOINT_COUNT];
        scores[at] = count === 1 ? 1 : 0;
        scores[at + 1] = 1 / Math.sqrt(count);
        scores[at + 2] = 1 / Math.sqrt(record[pairRow(pair) + TARGET_COUNT]);
      }
    },
  }),
});
