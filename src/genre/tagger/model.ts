import { loadModel, type ModelFormat } from '../../core/model-file.js';
import { packagePath } from '../../core/package-files.js';
import type { VocabularyData } from '../../core/vocabulary.js';
import type { SpellingModel } from './spelling.js';

export const TAGGER_FORMAT: ModelFormat = { kind: 'genre tagger', version: 1 };
export const UNKNOWN_GENRE = 'unknown';
export const MOST_GENRES = 200;

// Counted features come in blocks. A feature's name is the digit of its block followed by its text.
export const WORD = 0;
export const WORD_PART = 1;
export const PATTERN = 2;
export const OPENING = 3;
export const BLOCKS = 4;

export const featureName = (block: number, text: string): string => `${block}${text}`;
export const blockOfName = (name: string): number => Number(name[0]);

/** How much each kind of evidence counts, as its share of a document vector's squared length. 0 leaves it out. */
export interface EvidenceMix {
  words: number;
  /** Character n-grams at the starts and ends of words. */
  wordParts: number;
  /** Pairs of function words, marks, line breaks and word shapes. */
  patterns: number;
  /** The first words of the document. */
  opening: number;
  /** Rates of the signals, and measures of layout and vocabulary. */
  style: number;
  topics: number;
}

/** What turns a text into counts. */
export interface Reading {
  /** Those that the training texts were marked with, commonest first. The first chooses the tokeniser's rules. */
  languages: string[];
  /** The most widespread tokens, which stand for themselves in patterns. */
  functionWords: string[];
  spelling: SpellingModel;
}

/** What turns counts into a vector. */
export interface Weighting {
  mix: EvidenceMix;
  /** The most widespread come first. */
  features: VocabularyData;
  blockOf: Uint8Array;
  idf: Float32Array;
  styleMeans: number[];
  styleDeviations: number[];
}

/** Latent topics: a row of `dimensions` loadings for each of the first features. */
export interface LatentTopics {
  dimensions: number;
  loadings: Float32Array;
}

/** Each table has a row of one weight per genre. */
export interface LinearWeights {
  /** A row per feature. */
  sparse: Float32Array;
  /** A row per style measure, then one per topic, then the bias. */
  dense: Float32Array;
}

export interface TaggerModel {
  genres: string[];
  reading: Reading;
  weighting: Weighting;
  topics: LatentTopics;
  weights: LinearWeights;
  /** Scores are multiplied by this before the softmax. */
  sharpness: number;
  /** Texts below either limit are not judged. */
  limits: { words: number; familiarity: number };
}

export const bundledTaggerPath = (): string => packagePath('data', 'tagger', 'bundled.model');

export const loadTagger = (path: string = bundledTaggerPath()): TaggerModel => loadModel(path, TAGGER_FORMAT);
