import type { LanguageModel } from '../../../models/language/language-model.js';
import type { NgramData } from '../../../models/language/ngram-data.js';
import type { PairScorer } from '../../../models/phrases/pair-scores.js';
import type { IndexedTableData, Sides } from '../system.js';

/** The scores of a feature in order, by the names that `--explain` and `export` show, each with its initial weight. */
export type InitialWeights = Record<string, number>;

/** A source word of a translation, and the target words that are linked to it. */
export interface RenderedWord {
  word: number;
  rendering(): number[];
}

/** One thread's instance of a feature. */
export interface FeatureScorer extends Omit<PairScorer, 'names'> {
  beginDocument?(lines: string[], words: Int32Array): void;
  /** Hears of each sentence's best translation, in target order. */
  noteTranslation?(words: RenderedWord[]): void;
}

/** Some scores of every pair of one table. */
export interface TableFeature {
  scores: InitialWeights;
  start(sides: Sides): FeatureScorer;
  /** What a Moses table cannot hold of it. */
  notExported?: string;
}

/** Gives nothing for a table that lacks the feature. It must be cheap: the work belongs in `start`. */
export type PairFeature = (table: IndexedTableData) => TableFeature | undefined;

/** What stands for a language model in Moses. */
export interface ExportedLanguageModel {
  models: { ngrams: NgramData; weight: number }[];
  /** To add to the weight of the word penalty. */
  wordPenalty?: number;
  notExported?: string;
}

export type ModelForSentence = (sentence: Int32Array) => LanguageModel;
export type ModelForDocument = (sentences: Int32Array[]) => ModelForSentence;

/** Some scores of the target words in their context. */
export interface LanguageModelFeature {
  /** `share` is the model's part among the system's models of words, and `name` tells it from them. */
  scores(name: string, share: number): InitialWeights;
  start(): ModelForDocument;
  /** `text` is the source text to adapt to. */
  export(weights: number[], text?: Int32Array[]): ExportedLanguageModel;
}
