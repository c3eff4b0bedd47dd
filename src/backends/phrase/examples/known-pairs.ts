import { dot } from '../../../core/numbers.js';
import { REORDERING_SCORES } from '../../../models/phrases/record.js';
import { COPY_PENALTY, type FeatureLayout } from '../features/layout.js';
import type { Models } from '../search/option-pruning.js';

interface KnownPair {
  end: number;
  target: Int32Array;
  /** Its table's scores, weighted. */
  score: number;
  reordering: Float32Array;
}

/** What a system's own tables offer for a sentence. Recalled pairs are scored against it, so they suit any weights. */
export class KnownPairs {
  /** By start. */
  private readonly pairs: KnownPair[][] = [];
  /** By start and end. */
  private readonly bestScores: number[][] = [];

  constructor(
    private readonly words: Int32Array,
    private readonly models: Omit<Models, 'languageModels'>,
    private readonly layout: FeatureLayout,
  ) {}

  find(start: number, end: number, target: number[]): KnownPair | undefined {
    return this.pairsAt(start).find(
      (pair) =>
        pair.end === end &&
        pair.target.length === target.length &&
        target.every((word, at) => word === pair.target[at]),
    );
  }

  /** The best translation of one word alone. */
  favourite(at: number): Int32Array | undefined {
    return this.pairsAt(at).find(({ end, score }) => end === at + 1 && score === this.bestScore(at, end))?.target;
  }

  /** The score of the best way to cover these words with pairs and copies. */
  bestScore(start: number, end: number): number {
    if (start === end) return 0;
    this.bestScores[start] ??= [];
    if (this.bestScores[start][end] !== undefined) return this.bestScores[start][end];
    const pairs = this.pairsAt(start).filter((pair) => pair.end <= end);
    const copy = { end: start + 1, score: this.models.weights[COPY_PENALTY] * this.layout.copyValue };
    const firsts = pairs.some((pair) => pair.end === copy.end) ? pairs : [copy, ...pairs];
    this.bestScores[start][end] = Math.max(...firsts.map((pair) => pair.score + this.bestScore(pair.end, end)));
    return this.bestScores[start][end];
  }

  private pairsAt(start: number): KnownPair[] {
    this.pairs[start] ??= this.models.tables.flatMap((table, number) => {
      const { offset, size } = this.layout.tables[number];
      const weights = this.models.weights.subarray(offset, offset + size);
      const pairs: KnownPair[] = [];
      table.lookUp(this.words, start).forEach((entry, at) => {
        for (let pair = 0; entry && pair < entry.size; pair++) {
          const scores = entry.scores.subarray(
            pair * (size + REORDERING_SCORES),
            (pair + 1) * (size + REORDERING_SCORES),
          );
          if (scores[0] === Number.NEGATIVE_INFINITY) continue;
          const first = entry.targetStart(pair);
          const target = entry.targetWords.subarray(first, first + entry.targetLength(pair));
          pairs.push({ end: start + at + 1, target, score: dot(weights, scores), reordering: scores.subarray(size) });
        }
      });
      return pairs;
    });
    return this.pairs[start];
  }
}
