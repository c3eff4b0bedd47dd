import { withRoom } from '../../../core/arrays.js';
import { packLink } from '../../../core/rows.js';
import type { LanguageModel } from '../../../models/language/language-model.js';
import type { RoughWeights } from '../../../models/phrases/likely-pairs.js';
import type { PhraseEntry, PhraseTable } from '../../../models/phrases/phrase-table.js';
import { MONOTONE, ORIENTATIONS, REORDERING_SCORES } from '../../../models/phrases/record.js';
import { COPY_PENALTY, type FeatureLayout, PHRASE_PENALTY, REORDERING, WORD_PENALTY } from '../features/layout.js';
import { PhraseLanguageModel } from './phrase-language-model.js';

/** The models and weights under which one sentence is translated. */
export interface Models {
  tables: PhraseTable[];
  languageModels: LanguageModel[];
  weights: Float64Array;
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

/** An option's origin: a pair of a table's entry, or words given from outside. */
export type Origin = { table: number; entry: PhraseEntry } | { given: string[]; isCopy: boolean };

/** Consecutive options, best first. */
export interface OptionRange {
  first: number;
  end: number;
}

/** One estimate stands in for all language models, and the scores of word classes are about half as large. */
const fluencyWeightOf = ({ languageModels }: FeatureLayout, weights: Float64Array): number =>
  languageModels.reduce((sum, { offset }, at) => sum + weights[offset] / (at === 0 ? 1 : 2), 0);

export function roughWeights(layout: FeatureLayout, weights: Float64Array, table: number): RoughWeights {
  const { offset, size } = layout.tables[table];
  return {
    scores: weights.subarray(offset, offset + size),
    perWord: -weights[WORD_PENALTY],
    fluency: fluencyWeightOf(layout, weights),
  };
}

/** The translation options of one sentence, weighted and numbered. */
export class Options {
  size = 0;
  values: Float64Array = new Float64Array(1024 * OPTION_VALUES);
  /** Option `o` has the target words `words[wordStarts[o] … wordStarts[o + 1])`. */
  words: Int32Array = new Int32Array(4096);
  wordStarts: Int32Array = new Int32Array(1024);
  origins: Origin[] = [];
  pairs: number[] = [];
  readonly languageModels: PhraseLanguageModel[];
  private models!: Models;
  private fluencyWeight = 0;
  private readonly ranges: Map<PhraseEntry, OptionRange> = new Map();
  /** For fixed tables, whose entries may hold thousands of pairs: those that were kept before. */
  private readonly settled: WeakMap<PhraseEntry, Int32Array> = new WeakMap();
  /** The pairs of one entry that are still in the running, and the values of each by its number. */
  private candidates: Int32Array = new Int32Array(64);
  private candidateValues: Float64Array = new Float64Array(64 * OPTION_VALUES);

  constructor(private readonly layout: FeatureLayout) {
    this.languageModels = layout.languageModels.map((group) => new PhraseLanguageModel(this, group));
  }

  reset(models: Models): void {
    this.models = models;
    this.size = 0;
    this.origins.length = 0;
    this.pairs.length = 0;
    this.ranges.clear();
    this.fluencyWeight = fluencyWeightOf(this.layout, models.weights);
    this.languageModels.forEach((model, at) => {
      model.reset(models.languageModels[at], models.weights);
    });
  }

  /** The best options of an entry, at most the table's limit and within `margin` of the first. */
  ofEntry(table: number, entry: PhraseEntry, margin: number): OptionRange {
    const known = this.ranges.get(entry);
    if (known) return known;
    const count = this.rankPairs(table, entry, margin);
    const first = this.size;
    const origin = { table, entry };
    for (let rank = 0; rank < count; rank++) {
      const pair = this.candidates[rank];
      this.append(origin, pair, entry.targetWords, entry.targetStart(pair), entry.targetLength(pair));
    }
    const range = { first, end: this.size };
    this.ranges.set(entry, range);
    return range;
  }

  /** An option that no table holds: a copied word, or a glossary's term. */
  ofWords(given: string[], ids: Int32Array, isCopy: boolean): OptionRange {
    const { weights } = this.models;
    const values = this.candidateValues.fill(0, 0, OPTION_VALUES);
    values[OWN_SCORE] =
      weights[PHRASE_PENALTY] -
      weights[WORD_PENALTY] * ids.length +
      (isCopy ? weights[COPY_PENALTY] * this.layout.copyValue : 0);
    values[ESTIMATE] = values[OWN_SCORE] + this.guessLanguageModels(ids, 0, ids.length);
    this.append({ given, isCopy }, 0, ids, 0, ids.length);
    return { first: this.size - 1, end: this.size };
  }

  /** Adds the unweighted features of an option that need no context. */
  addOwnFeatures(option: number, features: number[]): void {
    const origin = this.origins[option];
    features[WORD_PENALTY] -= this.wordStarts[option + 1] - this.wordStarts[option];
    features[PHRASE_PENALTY]++;
    if ('given' in origin) {
      if (origin.isCopy) features[COPY_PENALTY] += this.layout.copyValue;
      return;
    }
    const { offset, size } = this.layout.tables[origin.table];
    const row = this.pairs[option] * (size + REORDERING_SCORES);
    for (let score = 0; score < size; score++) features[offset + score] += origin.entry.scores[row + score];
  }

  /** One of the six unweighted reordering scores of an option. */
  reorderingScore(option: number, way: number): number {
    const origin = this.origins[option];
    if ('given' in origin) return 0;
    const { size } = this.layout.tables[origin.table];
    return origin.entry.scores[this.pairs[option] * (size + REORDERING_SCORES) + size + way];
  }

  /** Packed links within an option that covers `sourceLength` words. Given words link to all of them. */
  links(option: number, sourceLength: number): number[] {
    const origin = this.origins[option];
    if ('entry' in origin) return origin.entry.links(this.pairs[option]);
    const targets = origin.given.length;
    return Array.from({ length: sourceLength * targets }, (_, at) => packLink(Math.floor(at / targets), at % targets));
  }

  private guessLanguageModels(words: Int32Array, start: number, length: number): number {
    let guess = 0;
    for (const model of this.languageModels) guess += model.guess(words, start, start + length);
    return guess;
  }

  /** Makes candidates of the pairs that a rough estimate puts near the best, and returns how many they are. */
  private shortlist(table: number, entry: PhraseEntry, margin: number): number {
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
    let best = Number.NEGATIVE_INFINITY;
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
      best = Math.max(best, values[pair * OPTION_VALUES + ESTIMATE]);
    }
    let kept = 0;
    for (let at = 0; at < count; at++) {
      if (values[candidates[at] * OPTION_VALUES + ESTIMATE] > best - margin - ROUGH_SLACK)
        candidates[kept++] = candidates[at];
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
  private rankPairs(table: number, entry: PhraseEntry, margin: number): number {
    const { weights } = this.models;
    const { size } = this.layout.tables[table];
    const listed = this.shortlist(table, entry, margin);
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

  private append(origin: Origin, pair: number, words: Int32Array, start: number, length: number): void {
    const option = this.size++;
    const firstWord = this.wordStarts[option];
    if (this.size === this.wordStarts.length) {
      this.wordStarts = withRoom(this.wordStarts, this.size + 1);
      this.values = withRoom(this.values, this.wordStarts.length * OPTION_VALUES);
    }
    if (firstWord + length > this.words.length) this.words = withRoom(this.words, firstWord + length);
    for (let field = 0; field < OPTION_VALUES; field++) {
      this.values[option * OPTION_VALUES + field] = this.candidateValues[pair * OPTION_VALUES + field];
    }
    for (let at = 0; at < length; at++) this.words[firstWord + at] = words[start + at];
    this.wordStarts[option + 1] = firstWord + length;
    this.origins.push(origin);
    this.pairs.push(pair);
  }
}
