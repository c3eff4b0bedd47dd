import { withRoom } from '../../../core/arrays.js';
import { packLink } from '../../../core/rows.js';
import type { PhraseEntry } from '../../../models/phrases/phrase-table.js';
import { REORDERING_SCORES } from '../../../models/phrases/record.js';
import { COPY_PENALTY, type FeatureLayout, PHRASE_PENALTY, WORD_PENALTY } from '../features/layout.js';
import { ESTIMATE, type Models, OPTION_VALUES, OptionPruner, OWN_SCORE, type PairTest } from './option-pruning.js';
import { PhraseLanguageModel } from './phrase-language-model.js';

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
  private readonly pruner: OptionPruner;
  private readonly ranges: Map<PhraseEntry, OptionRange> = new Map();

  constructor(private readonly layout: FeatureLayout) {
    this.languageModels = layout.languageModels.map((group) => new PhraseLanguageModel(this, group));
    this.pruner = new OptionPruner(layout, this.languageModels);
  }

  reset(models: Models): void {
    this.models = models;
    this.size = 0;
    this.origins.length = 0;
    this.pairs.length = 0;
    this.ranges.clear();
    this.pruner.reset(models);
    this.languageModels.forEach((model, at) => {
      model.reset(models.languageModels[at], models.weights);
    });
  }

  /** The best options of an entry, at most the table's limit and within `margin` of the first. */
  ofEntry(table: number, entry: PhraseEntry, margin: number, test?: PairTest): OptionRange {
    const known = test?.isLocal ? undefined : this.ranges.get(entry);
    if (known) return known;
    const count = this.pruner.rankPairs(table, entry, margin, test);
    const first = this.size;
    const origin = { table, entry };
    for (let rank = 0; rank < count; rank++) {
      const pair = this.pruner.candidates[rank];
      this.append(origin, pair, entry.targetWords, entry.targetStart(pair), entry.targetLength(pair));
    }
    const range = { first, end: this.size };
    if (!test?.isLocal) this.ranges.set(entry, range);
    return range;
  }

  /** An option that no table holds: a copied word, or a glossary's term. */
  ofWords(given: string[], ids: Int32Array, isCopy: boolean): OptionRange {
    const { weights } = this.models;
    const values = this.pruner.candidateValues.fill(0, 0, OPTION_VALUES);
    values[OWN_SCORE] =
      weights[PHRASE_PENALTY] -
      weights[WORD_PENALTY] * ids.length +
      (isCopy ? weights[COPY_PENALTY] * this.layout.copyValue : 0);
    values[ESTIMATE] = values[OWN_SCORE] + this.pruner.guessLanguageModels(ids, 0, ids.length);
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

  private append(origin: Origin, pair: number, words: Int32Array, start: number, length: number): void {
    const option = this.size++;
    const firstWord = this.wordStarts[option];
    if (this.size === this.wordStarts.length) {
      this.wordStarts = withRoom(this.wordStarts, this.size + 1);
      this.values = withRoom(this.values, this.wordStarts.length * OPTION_VALUES);
    }
    if (firstWord + length > this.words.length) this.words = withRoom(this.words, firstWord + length);
    for (let field = 0; field < OPTION_VALUES; field++) {
      this.values[option * OPTION_VALUES + field] = this.pruner.candidateValues[pair * OPTION_VALUES + field];
    }
    for (let at = 0; at < length; at++) this.words[firstWord + at] = words[start + at];
    this.wordStarts[option + 1] = firstWord + length;
    this.origins.push(origin);
    this.pairs.push(pair);
  }
}
