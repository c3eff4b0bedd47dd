import { withRoom } from '../../../core/arrays.js';
import { BLEU_STATISTICS, bleuFromStatistics } from '../../../quality/metrics/bleu.js';

/** Translations of one dev sentence, as rows. */
export interface Candidates {
  /** Equal hashes mean the same words and features. */
  hashes: Int32Array;
  features: Float32Array;
  statistics: Int32Array;
}

/** Sums run over four candidates at once, so that none waits for its last addition. Arrays have room for the excess. */
const TOGETHER = 4;

/** The candidates gathered for one dev sentence over the rounds. */
export class CandidateList {
  size = 0;
  features: Float32Array = new Float32Array(0);
  statistics: Int32Array = new Int32Array(0);
  private readonly seen: Set<number> = new Set();

  /** `context` is 1, then the genre coordinates of the sentence's document. */
  constructor(
    readonly set: number,
    readonly context: number[],
    readonly featureCount: number,
  ) {}

  /** Returns how many were new. */
  add({ hashes, features, statistics }: Candidates): number {
    const { featureCount, size } = this;
    this.features = withRoom(this.features, (size + hashes.length + TOGETHER) * featureCount);
    this.statistics = withRoom(this.statistics, (size + hashes.length) * BLEU_STATISTICS);
    hashes.forEach((hash, row) => {
      if (this.seen.has(hash)) return;
      this.seen.add(hash);
      this.features.set(features.subarray(row * featureCount, (row + 1) * featureCount), this.size * featureCount);
      const counts = statistics.subarray(row * BLEU_STATISTICS, (row + 1) * BLEU_STATISTICS);
      this.statistics.set(counts, this.size++ * BLEU_STATISTICS);
    });
    return this.size - size;
  }

  /** Scores every candidate into `scores`, and returns the best. */
  score(weights: Float64Array, scores: Float64Array): number {
    const { features, featureCount, size } = this;
    for (let candidate = 0; candidate < size; candidate += TOGETHER) {
      let first = 0;
      let second = 0;
      let third = 0;
      let fourth = 0;
      for (let feature = 0, at = candidate * featureCount; feature < featureCount; feature++, at++) {
        const weight = weights[feature];
        first += weight * features[at];
        second += weight * features[at + featureCount];
        third += weight * features[at + 2 * featureCount];
        fourth += weight * features[at + 3 * featureCount];
      }
      scores[candidate] = first;
      scores[candidate + 1] = second;
      scores[candidate + 2] = third;
      scores[candidate + 3] = fourth;
    }
    let best = 0;
    for (let candidate = 1; candidate < size; candidate++) if (scores[candidate] > scores[best]) best = candidate;
    return best;
  }

  /** Adds each candidate's features to `sums`, times its share. `shares` needs the room of `Pool.scores`. */
  addFeatures(shares: Float64Array, sums: Float64Array): void {
    const { features, featureCount, size } = this;
    for (let candidate = size; candidate < size + TOGETHER; candidate++) shares[candidate] = 0;
    for (let candidate = 0; candidate < size; candidate += TOGETHER) {
      const first = shares[candidate];
      const second = shares[candidate + 1];
      const third = shares[candidate + 2];
      const fourth = shares[candidate + 3];
      for (let feature = 0, at = candidate * featureCount; feature < featureCount; feature++, at++) {
        sums[feature] +=
          first * features[at] +
          second * features[at + featureCount] +
          (third * features[at + 2 * featureCount] + fourth * features[at + 3 * featureCount]);
      }
    }
  }

  addStatistics(candidate: number, share: number, totals: Float64Array): void {
    for (let at = 0; at < BLEU_STATISTICS; at++)
      totals[at] += share * this.statistics[candidate * BLEU_STATISTICS + at];
  }
}

/** Parameters are rows of weights: the shared ones, then an offset for each genre coordinate. */
export function weightsInContext(parameters: Float64Array, context: number[], weights: Float64Array): Float64Array {
  weights.fill(0);
  for (let row = 0; row < context.length; row++) {
    for (let at = 0; at < weights.length; at++) weights[at] += context[row] * parameters[row * weights.length + at];
  }
  return weights;
}

/** Every dev set counts the same, however long its sentences are. */
export const meanBleu = (totals: Float64Array[]): number =>
  totals.reduce((sum, set) => sum + bleuFromStatistics(set), 0) / totals.length;

/** All dev sentences, with the scratch space that optimisers share. */
export class Pool {
  readonly featureCount: number;
  readonly setCount: number;
  /** The scores of the list that `score` saw last. */
  readonly scores: Float64Array;
  private readonly weights: Float64Array;

  constructor(readonly lists: CandidateList[]) {
    this.featureCount = lists[0].featureCount;
    this.setCount = lists.reduce((count, list) => Math.max(count, list.set + 1), 0);
    this.scores = new Float64Array(lists.reduce((most, list) => Math.max(most, list.size), 0) + TOGETHER);
    this.weights = new Float64Array(this.featureCount);
  }

  /** Scores a list's candidates and returns the best. */
  score(list: CandidateList, parameters: Float64Array): number {
    return list.score(weightsInContext(parameters, list.context, this.weights), this.scores);
  }

  emptyTotals(): Float64Array[] {
    return Array.from({ length: this.setCount }, () => new Float64Array(BLEU_STATISTICS));
  }

  /** The statistics, by set, of the candidates that `parameters` choose. */
  totals(parameters: Float64Array): Float64Array[] {
    const totals = this.emptyTotals();
    for (const list of this.lists) list.addStatistics(this.score(list, parameters), 1, totals[list.set]);
    return totals;
  }
}

/** Improves `start` on the pool. `prior` is where parameters belong when the data says little. */
export type Optimizer = (pool: Pool, start: Float64Array, prior: Float64Array, seed: number) => Float64Array;
