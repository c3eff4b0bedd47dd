import { quickLog } from '../../core/quick-math.js';
import { type PairScorer, RecordScorer } from './pair-scores.js';
import { PAIR_COUNT, pairRow, TARGET_COUNT, TARGET_LENGTH } from './record.js';

/** Enough of a decoder's weights to tell which pairs have no chance. */
export interface RoughWeights {
  /** One for each of the table's scores. */
  scores: Float64Array;
  perWord: number;
  fluency: number;
}

/** Picks the pairs of a record that are worth scoring in full, by the scores that cost next to nothing. */
export class LikelyPairs {
  /** The chosen pairs of the last record, in its order. */
  pairs: Int32Array = new Int32Array(0);
  /** Of those, the place of the one that looks best. */
  favourite = 0;
  private readonly quick: RecordScorer;
  private readonly promising?: PairScorer;
  private readonly weights: Float64Array;
  private perWord = 0;
  private fluencyWeight = 0;
  private scores: Float32Array = new Float32Array(0);
  private merits: Float64Array = new Float64Array(0);

  constructor(
    scorers: PairScorer[],
    private readonly corpusWords: number,
  ) {
    this.quick = new RecordScorer(scorers, ({ isQuick }) => isQuick);
    this.promising = scorers.find(({ promise }) => promise);
    this.weights = new Float64Array(this.quick.columns.length);
  }

  weigh({ scores, perWord, fluency }: RoughWeights): void {
    this.weights.set(this.quick.columns.map((column) => scores[column]));
    this.perWord = perWord;
    this.fluencyWeight = fluency;
  }

  /** A target phrase's share of the corpus ranks pairs as well as a language model does, and needs no lookup. */
  fluencyOf(record: Int32Array, pair: number): number {
    return quickLog(record[pairRow(pair) + TARGET_COUNT] / this.corpusWords);
  }

  /** Fills `pairs` and returns how many they are. The runner-up is always among them, so that a choice can be explained. */
  choose(record: Int32Array, margin: number): number {
    const count = record[PAIR_COUNT];
    const { weights } = this;
    const { stride, columns } = this.quick;
    if (count > this.pairs.length) this.makeRoom(count);
    const { scores, merits, pairs } = this;
    this.quick.score(record, scores);
    let best = Number.NEGATIVE_INFINITY;
    let second = best;
    for (let pair = 0; pair < count; pair++) {
      let merit = this.perWord * record[pairRow(pair) + TARGET_LENGTH];
      merit += this.fluencyWeight * this.fluencyOf(record, pair);
      for (let at = 0; at < columns.length; at++) merit += weights[at] * scores[pair * stride + columns[at]];
      merits[pair] = merit;
      if (merit <= second) continue;
      second = Math.min(merit, best);
      best = Math.max(merit, best);
    }
    const lowest = Math.min(best - margin, second);
    let chosen = 0;
    for (let pair = 0; pair < count; pair++) {
      if (merits[pair] === best) this.favourite = chosen;
      if (merits[pair] >= lowest || merits[pair] + (this.promising?.promise?.(record, pair) ?? 0) >= lowest)
        pairs[chosen++] = pair;
    }
    return chosen;
  }

  private makeRoom(count: number): void {
    this.scores = new Float32Array(count * this.quick.stride);
    this.merits = new Float64Array(count);
    this.pairs = new Int32Array(count);
  }
}
