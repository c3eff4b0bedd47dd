import type { LanguageModel } from '../../../models/language/language-model.js';
import type { RoughWeights } from '../../../models/phrases/likely-pairs.js';
import type { PhraseEntry, PhraseTable } from '../../../models/phrases/phrase-table.js';
import { MONOTONE, ORIENTATIONS, REORDERING_SCORES } from '../../../models/phrases/record.js';
import { type FeatureLayout, MEMORY_GROUP, PHRASE_PENALTY, REORDERING, WORD_PENALTY } from '../features/layout.js';
import type { PhraseLanguageModel } from './phrase-language-model.js';

/** The models and weights under which one sentence is translated. */
export interface Models {
  tables: PhraseTable[];
  languageModels: LanguageModel[];
  weights: Float64Array;
}

/** Says which translations of one source phrase may be used. */
export interface PairTest {
  /** The same words elsewhere in the sentence may be tested otherwise. */
  isLocal: boolean;
  allows(targetWords: Int32Array, start: number, end: number): boolean;
}

// Fields of `Options.values`, all weighted.
/** The features that need no context. */
export const OWN_SCORE = 0;
/** Those, a language-model guess, and monotone order on both sides. */
export const ESTIMATE = 1;
export const PREVIOUS_ORIENTATION = 2;
export const NEXT_ORIENTATION = PREVIOUS_ORIENTATION + ORIENTATIONS;
export const OPTION_VALUES = PREVIOUS_ORIENTATION + REORDERING_SCORES;

/** How much further behind a pair may seem before its full estimate is made. */
const ROUGH_SLACK = 1.5;

/** One estimate stands in for all language models, and the scores of word classes are about half as large. */
const fluencyWeightOf = ({ languageModels }: FeatureLayout, weights: Float64Array): number =>
  languageModels.reduce(
    (sum, { name, offset }, at) => (name === MEMORY_GROUP ? sum : sum + weights[offset] / (at === 0 ? 1 : 2)),
    0,
  );

export function roughWeights(layout: FeatureLayout, weights: Float64Array, table: number): RoughWeights {
  const { offset, size } = layout.tables[table];
  return {
    scores: weights.subarray(offset, offset + size),
    perWord: -weights[WORD_PENALTY],
    fluency: fluencyWeightOf(layout, weights),
  };
}

/** Weighs the pairs of a table's entry, and chooses those that become translation options. */
export class OptionPruner {
  /** For fixed tables, whose entries may hold thousands of pairs: those that were kept before. */
  private readonly settled: WeakMap<PhraseEntry, Int32Array> = new WeakMap();
  /** The pairs of one entry that are still in the running, and the values of each by its number. */
  candidates: Int32Array = new Int32Array(64);
  candidateValues: Float64Array = new Float64Array(64 * OPTION_VALUES);
  private models!: Models;
  private fluencyWeight = 0;

  constructor(
    private readonly layout: FeatureLayout,
    private readonly languageModels: PhraseLanguageModel[],
  ) {}

  reset(models: Models): void {
    this.models = models;
    this.fluencyWeight = fluencyWeightOf(this.layout, models.weights);
  }

  guessLanguageModels(words: Int32Array, start: number, length: number): number {
    let guess = 0;
    for (const model of this.languageModels) guess += model.guess(words, start, start + length);
    return guess;
  }

  /** Makes candidates of the pairs that a rough estimate puts near the best, and returns how many they are. */
  private shortlist(table: number, entry: PhraseEntry, margin: number, test?: PairTest): number {
    const { weights } = this.models;
    const { offset, size } = this.layout.tables[table];
    const { scores, fluencies } = entry;
    const model = this.languageModels.at(0);
    if (entry.size > this.candidates.length) {
      this.candidates = new Int32Array(entry.size);
      this.candidateValues = new Float64Array(entry.size * OPTION_VALUES);
    }
    const { candidates, candidateValues: values } = this;
    const settled = this.models.tables[table].isFixed ? this.settled.get(entry) : undefined;
    const count = settled ? settled.length : entry.size;
    for (let at = 0; at < count; at++) {
      const pair = settled ? settled[at] : at;
      candidates[at] = pair;
      const row = pair * (size + REORDERING_SCORES);
      const length = entry.targetLength(pair);
      if (fluencies[pair] === 0 && entry.size > 1 && model) {
        fluencies[pair] = model.fluency(entry.targetWords, entry.targetStart(pair), entry.targetStart(pair) + length);
      }
      let own = weights[PHRASE_PENALTY] - weights[WORD_PENALTY] * length;
      for (let score = 0; score < size; score++) own += weights[offset + score] * scores[row + score];
      if (scores[row] === Number.NEGATIVE_INFINITY) own = scores[row];
      values[pair * OPTION_VALUES + OWN_SCORE] = own;
      values[pair * OPTION_VALUES + ESTIMATE] = own + this.fluencyWeight * fluencies[pair];
    }
    const estimateAt = (at: number): number => values[candidates[at] * OPTION_VALUES + ESTIMATE];
    const isAllowed = (pair: number): boolean =>
      test?.allows(entry.targetWords, entry.targetStart(pair), entry.targetStart(pair) + entry.targetLength(pair)) ??
      true;
    // Testing is slow, so only the pairs near the best allowed one are tested.
    if (count === 0) return 0;
    let best = 0;
    for (;;) {
      for (let at = 0; at < count; at++) if (estimateAt(at) > estimateAt(best)) best = at;
      if (!(estimateAt(best) > Number.NEGATIVE_INFINITY)) return 0;
      if (isAllowed(candidates[best])) break;
      values[candidates[best] * OPTION_VALUES + ESTIMATE] = Number.NEGATIVE_INFINITY;
    }
    const lowest = estimateAt(best) - margin - ROUGH_SLACK;
    let kept = 0;
    for (let at = 0; at < count; at++) {
      if (estimateAt(at) > lowest && (at === best || isAllowed(candidates[at]))) candidates[kept++] = candidates[at];
    }
    return kept;
  }

  /** Of `count` candidates, moves the best `limit` whose estimate is above `lowest` to the front, in order. */
  private keepBest(count: number, limit: number, lowest: number): number {
    const { candidates, candidateValues: values } = this;
    let kept = 0;
    for (let next = 0; next < count; next++) {
      const pair = candidates[next];
      const estimate = values[pair * OPTION_VALUES + ESTIMATE];
      if (!(estimate > (kept < limit ? lowest : values[candidates[kept - 1] * OPTION_VALUES + ESTIMATE]))) continue;
      if (kept < limit) kept++;
      let at = kept - 1;
      for (; at > 0 && values[candidates[at - 1] * OPTION_VALUES + ESTIMATE] < estimate; at--)
        candidates[at] = candidates[at - 1];
      candidates[at] = pair;
    }
    return kept;
  }

  /** Leaves the pairs to keep as the first candidates, best first, and returns how many they are. */
  rankPairs(table: number, entry: PhraseEntry, margin: number, test?: PairTest): number {
    const { weights } = this.models;
    const { size } = this.layout.tables[table];
    const listed = this.shortlist(table, entry, margin, test);
    const { candidates, candidateValues: values } = this;
    let best = Number.NEGATIVE_INFINITY;
    for (let place = 0; place < listed; place++) {
      const pair = candidates[place];
      const at = pair * OPTION_VALUES;
      const guess = this.guessLanguageModels(entry.targetWords, entry.targetStart(pair), entry.targetLength(pair));
      values[at + ESTIMATE] = values[at + OWN_SCORE] + guess;
      best = Math.max(best, values[at + ESTIMATE]);
    }
    // As in Moses, the limit applies before reordering scores are counted.
    const { limit, isFixed } = this.models.tables[table];
    const kept = this.keepBest(listed, limit, best - margin);
    if (isFixed && entry.size > limit) this.settled.set(entry, candidates.slice(0, kept));
    for (let place = 0; place < kept; place++) {
      const pair = candidates[place];
      const at = pair * OPTION_VALUES;
      const row = pair * (size + REORDERING_SCORES) + size;
      for (let way = 0; way < REORDERING_SCORES; way++) {
        values[at + PREVIOUS_ORIENTATION + way] = weights[REORDERING + way] * entry.scores[row + way];
      }
      values[at + ESTIMATE] += values[at + PREVIOUS_ORIENTATION + MONOTONE] + values[at + NEXT_ORIENTATION + MONOTONE];
    }
    return this.keepBest(kept, limit, Number.NEGATIVE_INFINITY);
  }
}
