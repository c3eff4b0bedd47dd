import { LOG_UNIT } from './lexical-weights.js';
import * as layout from './record.js';
import { PAIR_COUNT, pairRow, REORDERING_SCORES } from './record.js';

export type Scores = Float32Array | Float64Array;

/** Some of the scores of every pair in a record. */
export interface PairScorer {
  readonly names: string[];
  /** When its scores go out of date, if ever. */
  readonly holdsFor?: 'document' | 'sentence';
  /** Writes the scores of pair `p`, as logarithms, from `scores[offset + p * stride]` on. */
  score(record: Int32Array, scores: Scores, offset: number, stride: number): void;
}

/** The four scores of Moses, in its order. */
export const standardScorer: PairScorer = {
  names: ['p(f|e)', 'lex(f|e)', 'p(e|f)', 'lex(e|f)'],
  score(record: Int32Array, scores: Scores, offset: number, stride: number): void {
    for (let pair = 0, at = offset; pair < record[PAIR_COUNT]; pair++, at += stride) {
      const row = pairRow(pair);
      scores[at] = Math.log(record[row + layout.JOINT_COUNT] / record[row + layout.TARGET_COUNT]);
      scores[at + 1] = record[row + layout.LEXICAL_SOURCE] * LOG_UNIT;
      scores[at + 2] = Math.log(record[row + layout.JOINT_COUNT] / record[layout.SOURCE_COUNT]);
      scores[at + 3] = record[row + layout.LEXICAL_TARGET] * LOG_UNIT;
    }
  },
};

/** How many occurrences a prior is worth. Moses adds half a count to each of three orientations. */
const PRIOR_STRENGTH = 1.5;

/**
 * Orientation probabilities. With no `prior` they are those of Moses. With one, a pair backs off to its source phrase
 * and that to the prior, so that a pair seen once is not taken to swap a fifth of the time.
 */
export function reorderingScorer(prior?: Float64Array): PairScorer {
  return {
    names: ['previous', 'next'].flatMap((side) => ['monotone', 'swap', 'discontinuous'].map((way) => `${side} ${way}`)),
    score(record: Int32Array, scores: Scores, offset: number, stride: number): void {
      for (let way = 0; way < REORDERING_SCORES; way++) {
        const expected = prior
          ? (record[layout.SOURCE_ORIENTATIONS + way] + 4 * PRIOR_STRENGTH * prior[way]) /
            (record[layout.SOURCE_COUNT] + 4 * PRIOR_STRENGTH)
          : 1 / 3;
        for (let pair = 0; pair < record[PAIR_COUNT]; pair++) {
          const row = pairRow(pair);
          const count = record[row + layout.PAIR_ORIENTATIONS + way] + PRIOR_STRENGTH * expected;
          scores[offset + pair * stride + way] = Math.log(count / (record[row + layout.JOINT_COUNT] + PRIOR_STRENGTH));
        }
      }
    },
  };
}

export const countScores = (scorers: PairScorer[]): number => scorers.reduce((sum, { names }) => sum + names.length, 0);

/** Fills each pair's row with the scores of all `scorers` in turn, or only of those that `wanted` accepts. */
export function scoreRecord(
  record: Int32Array,
  scorers: PairScorer[],
  scores: Scores,
  wanted?: (scorer: PairScorer) => boolean,
): void {
  const stride = countScores(scorers);
  let offset = 0;
  for (const scorer of scorers) {
    if (!wanted || wanted(scorer)) scorer.score(record, scores, offset, stride);
    offset += scorer.names.length;
  }
}
