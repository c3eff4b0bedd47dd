import { withRoom } from '../core/arrays.js';
import { packLink } from '../core/rows.js';
import type { LanguageModel } from '../lm/language-model.js';
import type { PhraseEntry, PhraseTable } from '../phrases/phrase-table.js';
import { MONOTONE, ORIENTATIONS, REORDERING_SCORES } from '../phrases/record.js';
import { type FeatureLayout, PHRASE_PENALTY, REORDERING, UNKNOWN_WORD, WORD_PENALTY } from './features.js';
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
/** Those, a language-model guess, and monotone order towards the next phrase. */
export const ESTIMATE = 1;
export const PREVIOUS_ORIENTATION = 2;
export const NEXT_ORIENTATION = PREVIOUS_ORIENTATION + ORIENTATIONS;
export const OPTION_VALUES = PREVIOUS_ORIENTATION + REORDERING_SCORES;

/** An option's origin: a pair of a table's entry, or words given from outside. */
export type Origin = { table: number; entry: PhraseEntry } | { given: string[]; isCopy: boolean };

/** Consecutive options, best first. */
export interface OptionRange {
  first: number;
  end: number;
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
  private readonly ranges: Map<PhraseEntry, OptionRange> = new Map();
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
    this.languageModels.forEach((model, at) => {
      model.reset(models.languageModels[at], models.weights);
    });
  }

  /** The best options of an entry, at most the table's limit and within `margin` of the first. */
  ofEntry(table: number, entry: PhraseEntry, margin: number): OptionRange {
    const known = this.ranges.get(entry);
    if (known) return known;
    const pairs = this.rankPairs(table, entry, margin);
    const first = this.size;
    const origin = { table, entry };
    for (const pair of pairs) {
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
      (isCopy ? weights[UNKNOWN_WORD] * this.layout.copyValue : 0);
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
      if (origin.isCopy) features[UNKNOWN_WORD] += this.layout.copyValue;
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

  /** Weighs every pair into `candidateValues`, and returns the pairs to keep. */
  private rankPairs(table: number, entry: PhraseEntry, margin: number): number[] {
    const { weights } = this.models;
    const { offset, size } = this.layout.tables[table];
    const { scores } = entry;
    this.candidateValues = withRoom(this.candidateValues, entry.size * OPTION_VALUES);
    const values = this.candidateValues;
    const pairs: number[] = [];
    let best = Number.NEGATIVE_INFINITY;
    for (let pair = 0; pair < entry.size; pair++) {
      const row = pair * (size + REORDERING_SCORES);
      if (scores[row] === Number.NEGATIVE_INFINITY) continue;
      const at = pair * OPTION_VALUES;
      const length = entry.targetLength(pair);
      let own = weights[PHRASE_PENALTY] - weights[WORD_PENALTY] * length;
      for (let score = 0; score < size; score++) own += weights[offset + score] * scores[row + score];
      for (let way = 0; way < REORDERING_SCORES; way++) {
        values[at + PREVIOUS_ORIENTATION + way] = weights[REORDERING + way] * scores[row + size + way];
      }
      values[at + OWN_SCORE] = own;
      values[at + ESTIMATE] = own + this.guessLanguageModels(entry.targetWords, entry.targetStart(pair), length);
      best = Math.max(best, values[at + ESTIMATE]);
      pairs.push(pair);
    }
    // As in Moses, the limit applies before reordering scores are counted.
    const estimate = (pair: number): number => values[pair * OPTION_VALUES + ESTIMATE];
    const kept = pairs.filter((pair) => estimate(pair) >= best - margin);
    const { limit } = this.models.tables[table];
    if (kept.length > limit) kept.sort((one, other) => estimate(other) - estimate(one)).length = limit;
    for (const pair of kept) {
      values[pair * OPTION_VALUES + ESTIMATE] += values[pair * OPTION_VALUES + NEXT_ORIENTATION + MONOTONE];
    }
    const inOrder = (pair: number): number =>
      estimate(pair) + values[pair * OPTION_VALUES + PREVIOUS_ORIENTATION + MONOTONE];
    return kept.sort((one, other) => inOrder(other) - inOrder(one));
  }

  private append(origin: Origin, pair: number, words: Int32Array, start: number, length: number): void {
    const option = this.size++;
    const firstWord = this.wordStarts[option];
    this.values = withRoom(this.values, this.size * OPTION_VALUES);
    this.wordStarts = withRoom(this.wordStarts, this.size + 1);
    this.words = withRoom(this.words, firstWord + length);
    for (let field = 0; field < OPTION_VALUES; field++) {
      this.values[option * OPTION_VALUES + field] = this.candidateValues[pair * OPTION_VALUES + field];
    }
    for (let at = 0; at < length; at++) this.words[firstWord + at] = words[start + at];
    this.wordStarts[option + 1] = firstWord + length;
    this.origins.push(origin);
    this.pairs.push(pair);
  }
}
