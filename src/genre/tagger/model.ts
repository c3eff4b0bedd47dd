import { loadModel, type ModelFormat } from '../../core/model-file.js';
import { packagePath } from '../../core/package-files.js';
import type { VocabularyData } from '../../core/vocabulary.js';
import type { EncoderHead } from './encoder/head.js';
import type { Tolerance } from './prose.js';
import type { SpellingModel } from './spelling.js';

export const TAGGER_FORMAT: ModelFormat = { kind: 'genre tagger', version: 1 };
export const MOST_GENRES = 200;
/** Fewer words say little of a genre, or of a language. */
export const FEW_WORDS = 8;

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

/** The commonest words of a language, as features, and the share of all words that each has. */
export interface LanguageProfile {
  lang: string;
  features: number[];
  shares: number[];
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
  /** Of the languages of its examples. Without any, only spelling tells other languages from them. */
  profiles?: LanguageProfile[];
  /** Without it, all text counts as prose. */
  tolerance?: Tolerance;
  /** Judges other languages, and helps with texts that leave the rest in doubt. */
  head?: EncoderHead;
}

/** The taggers that come with genrewise, and their files. */
const BUNDLED_FILES: ReadonlyMap<string, string> = new Map([
  ['default', 'bundled.model'],
  ['web', 'web.model'],
  ['web-multilingual', 'web.model'],
]);

/** `name` is that of a bundled tagger, or a path. */
export function taggerPath(name: string = 'default'): string {
  const file = BUNDLED_FILES.get(name);
  return file === undefined ? name : packagePath('data', 'tagger', file);
}

/** `web` is `web-multilingual` without its head. */
export function loadTagger(name?: string): TaggerModel {
  const model = loadModel<TaggerModel>(taggerPath(name), TAGGER_FORMAT);
  return name === 'web' ? { ...model, head: undefined } : model;
}
