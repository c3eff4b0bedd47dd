import { hashPair } from '../../../core/arrays.js';
import type { LanguageModel } from '../../../models/language/language-model.js';
import type { FeatureGroup } from '../features/layout.js';

const MEMO_SIZE = 2 ** 11;
const STATE = 0;
const KEY = 1;
const NEXT_STATE = 2;
const SCORE = 3;
const BACKGROUND = 4;
const MEMO_FIELDS = 5;

/** Scores whole options with a language model, remembering recent answers: many hypotheses share a state. */
export class PhraseLanguageModel {
  /** The state after the last call to `score`. */
  nextState = 0;
  model!: LanguageModel;
  private weight = 0;
  private backgroundWeight = 0;
  private readonly memo: Int32Array = new Int32Array(MEMO_SIZE * MEMO_FIELDS);
  private readonly memoScores: Float32Array = new Float32Array(this.memo.buffer);

  constructor(
    private readonly options: { words: Int32Array; wordStarts: Int32Array },
    private readonly group: FeatureGroup,
  ) {}

  reset(model: LanguageModel, weights: Float64Array): void {
    const { offset, size } = this.group;
    this.model = model;
    // The two features are the background's score and the adapted model's gain over it.
    this.weight = weights[offset + size - 1];
    this.backgroundWeight = size === 1 ? 0 : weights[offset] - this.weight;
    this.memo.fill(0);
  }

  /** The weighted score of an option after `state`. */
  score(state: number, option: number): number {
    const slot = this.recall(state, option);
    return this.weight * this.memoScores[slot + SCORE] + this.backgroundWeight * this.memoScores[slot + BACKGROUND];
  }

  scoreEnd(state: number): number {
    return this.weight * this.model.scoreEnd(state) + this.backgroundWeight * (this.model.backgroundScore ?? 0);
  }

  /** The weighted score of words with no context. */
  guess(words: Int32Array, start: number, end: number): number {
    const { model } = this;
    let guess = 0;
    for (let at = start, state = model.emptyState; at < end; at++, state = model.nextState) {
      guess += this.weight * model.score(state, words[at]) + this.backgroundWeight * (model.backgroundScore ?? 0);
    }
    return guess;
  }

  /** The unweighted score of words with no context and no adaptation, which holds for any sentence. */
  fluency(words: Int32Array, start: number, end: number): number {
    const model = this.model.background ?? this.model;
    let fluency = 0;
    for (let at = start, state = model.emptyState; at < end; at++, state = model.nextState) {
      fluency += model.score(state, words[at]);
    }
    return fluency;
  }

  /** Adds the unweighted features of a whole translation. */
  addFeatures(options: number[], features: number[]): void {
    let score = 0;
    let background = 0;
    this.nextState = this.model.beginState;
    for (const option of options) {
      const slot = this.recall(this.nextState, option);
      score += this.memoScores[slot + SCORE];
      background += this.memoScores[slot + BACKGROUND];
    }
    score += this.model.scoreEnd(this.nextState);
    background += this.model.backgroundScore ?? 0;
    const { offset, size } = this.group;
    features[offset] += size === 1 ? score : background;
    if (size === 2) features[offset + 1] += score - background;
  }

  private recall(state: number, option: number): number {
    const { memo } = this;
    const slot = (hashPair(state, option) & (MEMO_SIZE - 1)) * MEMO_FIELDS;
    if (memo[slot + KEY] !== option + 1 || memo[slot + STATE] !== state) this.compute(slot, state, option);
    this.nextState = memo[slot + NEXT_STATE];
    return slot;
  }

  private compute(slot: number, firstState: number, option: number): void {
    const { model, memo } = this;
    const { words, wordStarts } = this.options;
    let state = firstState;
    let score = 0;
    let background = 0;
    for (let at = wordStarts[option]; at < wordStarts[option + 1]; at++) {
      score += model.score(state, words[at]);
      background += model.backgroundScore ?? 0;
      state = model.nextState;
    }
    memo[slot + STATE] = firstState;
    memo[slot + KEY] = option + 1;
    memo[slot + NEXT_STATE] = state;
    this.memoScores[slot + SCORE] = score;
    this.memoScores[slot + BACKGROUND] = background;
  }
}
