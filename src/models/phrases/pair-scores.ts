import { quickLog } from '../../core/quick-math.js';
import * as layout from './record.js';
import { PAIR_COUNT, pairRow, REORDERING_SCORES } from './record.js';

export type Scores = Float32Array | Float64Array;

/** Some of the scores of every pair in a record. */
export interface PairScorer {
  readonly names: string[];
  /** It reads nothing but the record's rows, so it can help to choose the pairs that the others score. */
  readonly isQuick?: boolean;
  /** A quick guess, from 0 up, at how much its weighted scores will favour a pair. */
  promise?(record: Int32Array, pair: number): number;
  /** Its scores change from sentence to sentence of a document. */
  readonly isFleeting?: boolean;
  /**
   * Writes the scores of pair `p`, as logarithms, from `scores[offset + p * stride]` on. `whole` is the record that
   * the rows were taken from, which holds their lists of documents.
   */
  score(record: Int32Array, scores: Scores, offset: number, stride: number, whole: Int32Array): void;
}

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
          scores[offset + pair * stride + way] = quickLog(count / (record[row + layout.JOINT_COUNT] + PRIOR_STRENGTH));
        }
      }
    },
  };
}

/** Fills each pair's row with the scores of all `scorers` in turn, or only of those that `wanted` accepts. */
export class RecordScorer {
  readonly stride: number = 0;
  /** The places in a row that it fills. */
  readonly columns: number[] = [];
  private readonly scorers: PairScorer[] = [];
  private readonly offsets: number[] = [];

  constructor(scorers: PairScorer[], wanted: (scorer: PairScorer) => boolean | undefined = () => true) {
    for (const scorer of scorers) {
      if (wanted(scorer)) {
        this.scorers.push(scorer);
        this.offsets.push(this.stride);
        this.columns.push(...scorer.names.map((_, at) => this.stride + at));
      }
      this.stride += scorer.names.length;
    }
  }

  score(record: Int32Array, scores: Scores, whole: Int32Array = record): void {
    const { scorers, offsets, stride } = this;
    for (let at = 0; at < scorers.length; at++) scorers[at].score(record, scores, offsets[at], stride, whole);
  }
}
