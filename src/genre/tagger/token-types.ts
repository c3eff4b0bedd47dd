import { withRoom } from '../../core/arrays.js';
import { UNKNOWN_WORD, Vocabulary } from '../../core/vocabulary.js';
import type { TokenKind } from '../../text/tokenize.js';
import { featureName, OPENING, PATTERN, type Reading, WORD, WORD_PART } from './model.js';
import { SpellingScorer } from './spelling.js';
import { ratedKindOf } from './style-measures.js';
import { LONGEST_TOKEN, PARTS_PER_WORD, plainForm, SHAPES, shapeOf, wordParts } from './token-forms.js';

/** The id of a feature, or `UNKNOWN_WORD` if it is not in use. */
export type FeatureLookup = (name: string) => number;

// The fields of a type's record.
export const PATTERN_CLASS = 0;
/** Scratch space for counting the type in a document. */
export const OCCURRENCES = 1;
export const RATED_KIND = 2;
/** 0 for a token that is not a word. */
export const LETTERS = 3;
/** In units of `1 / GAIN_SCALE` nats. */
const SPELLING_GAIN = 4;
const OPENING_FEATURE = 5;
/** The word's own feature, then those of its parts. */
export const FIRST_FEATURE = 6;
export const RECORD_SIZE = FIRST_FEATURE + 1 + PARTS_PER_WORD;
const GAIN_SCALE = 256;

/** Divides the two classes in the name of a pattern. */
export const PATTERN_SEPARATOR = '\n';
const NOT_LOOKED_UP = -(2 ** 30);
const MOST_TYPES = 2 ** 18;

/** A bounded cache of all that follows from a token's spelling, so that each distinct token is analysed once. */
export class TokenTypes {
  records: Int32Array = new Int32Array(1024 * RECORD_SIZE);
  private types: Vocabulary = new Vocabulary();
  private readonly classNames: string[];
  private readonly classOfName: Map<string, number>;
  private readonly patternFeatures: Int32Array;
  private readonly spelling: SpellingScorer;

  constructor(
    reading: Reading,
    private readonly featureOf: FeatureLookup,
  ) {
    this.classNames = [...SHAPES, ...reading.functionWords];
    this.classOfName = new Map(this.classNames.map((name, index) => [name, index]));
    this.patternFeatures = new Int32Array(this.classNames.length ** 2).fill(NOT_LOOKED_UP);
    this.spelling = new SpellingScorer(reading.spelling);
  }

  /** Call between documents: it may forget every record. */
  trim(): void {
    if (this.types.size > MOST_TYPES) this.types = new Vocabulary();
  }

  /** Where the token's record starts in `records`. */
  recordOf(text: string, start: number, end: number, kind: TokenKind): number {
    // `xD` is a face in one place and a word in another, so faces get keys of their own.
    if (kind === 'emoticon') return this.lookUp(` ${text.slice(start, end)}`, 0, end - start + 1, kind);
    return this.lookUp(text, start, end, kind);
  }

  patternFeature(firstClass: number, secondClass: number): number {
    const pair = firstClass * this.classNames.length + secondClass;
    if (this.patternFeatures[pair] === NOT_LOOKED_UP) {
      const text = this.classNames[firstClass] + PATTERN_SEPARATOR + this.classNames[secondClass];
      this.patternFeatures[pair] = this.featureOf(featureName(PATTERN, text));
    }
    return this.patternFeatures[pair];
  }

  openingFeature(record: number): number {
    if (this.records[record + OPENING_FEATURE] === NOT_LOOKED_UP) {
      this.records[record + OPENING_FEATURE] = this.featureOf(featureName(OPENING, this.formOf(record)));
    }
    return this.records[record + OPENING_FEATURE];
  }

  spellingGain(record: number): number {
    if (this.records[record + SPELLING_GAIN] === NOT_LOOKED_UP) {
      this.records[record + SPELLING_GAIN] = Math.round(this.spelling.gain(this.formOf(record)) * GAIN_SCALE);
    }
    return this.records[record + SPELLING_GAIN] / GAIN_SCALE;
  }

  private lookUp(text: string, start: number, end: number, kind: TokenKind): number {
    const known = this.types.size;
    const type = this.types.add(text, start, Math.min(end, start + LONGEST_TOKEN));
    if (type === known) this.describe(type * RECORD_SIZE, this.types.wordOf(type).trimStart(), kind);
    return type * RECORD_SIZE;
  }

  private formOf(record: number): string {
    return plainForm(this.types.wordOf(record / RECORD_SIZE).trimStart());
  }

  private describe(record: number, token: string, kind: TokenKind): void {
    const records = withRoom(this.records, record + RECORD_SIZE);
    this.records = records;
    const form = plainForm(token);
    const shape = shapeOf(token, kind);
    const isWord = kind === 'word';
    records[record + PATTERN_CLASS] = this.classOfName.get(form) ?? SHAPES.indexOf(shape);
    records[record + OCCURRENCES] = 0;
    records[record + RATED_KIND] = ratedKindOf(form, shape);
    records[record + LETTERS] = isWord ? form.length : 0;
    records[record + SPELLING_GAIN] = NOT_LOOKED_UP;
    records[record + OPENING_FEATURE] = NOT_LOOKED_UP;
    records[record + FIRST_FEATURE] = this.featureOf(featureName(WORD, form));
    const parts = isWord ? wordParts(form) : [];
    for (let part = 0; part < PARTS_PER_WORD; part++) {
      const feature = part < parts.length ? this.featureOf(featureName(WORD_PART, parts[part])) : UNKNOWN_WORD;
      records[record + FIRST_FEATURE + 1 + part] = feature;
    }
  }
}
