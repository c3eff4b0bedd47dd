import { withRoom } from '../../core/arrays.js';
import { scanTokens, type TokenKind } from '../../text/tokenize.js';
import type { Reading } from './model.js';
import { LONG_WORD, measureStyle, RATED_KINDS, STYLE_MEASURES, type Tally } from './style-measures.js';
import { MOST_CHARACTERS_READ, SHAPES } from './token-forms.js';
import {
  type FeatureLookup,
  FIRST_FEATURE,
  LETTERS,
  OCCURRENCES,
  PATTERN_CLASS,
  RATED_KIND,
  RECORD_SIZE,
  TokenTypes,
} from './token-types.js';

const OPENING_TOKENS = 40;
// Scoring a new word's spelling is slow, so it is only sampled while the text looks clearly familiar.
const SPELLED_TOKENS = 12;
const CLEARLY_FAMILIAR = 0.5;
const SPELLING_STRIDE = 17;
const START_OF_TEXT = SHAPES.indexOf('start of text');
const END_OF_TEXT = SHAPES.indexOf('end of text');
const LINE_BREAK = SHAPES.indexOf('line break');

/** Counts the features of one document at a time, in buffers that the next call reuses. */
export class FeatureCounter {
  /** The first `size` entries are the distinct features found, and `counts` how often each occurs. */
  features: Int32Array = new Int32Array(1024);
  counts: Float32Array = new Float32Array(1024);
  size = 0;
  readonly style: Float32Array = new Float32Array(STYLE_MEASURES);
  readonly tally: Tally = {
    tokens: 0,
    distinctTokens: 0,
    words: 0,
    letters: 0,
    longWords: 0,
    commonestWord: 0,
    lines: 0,
    kinds: new Float64Array(RATED_KINDS + 1),
  };

  private readonly types: TokenTypes;
  private countOfFeature: Int32Array = new Int32Array(0);
  private recordsSeen: Int32Array = new Int32Array(1024);
  private text = '';
  private nextBreak = 0;
  private previousClass = 0;
  private nextSpelled = 0;
  private spellingGain = 0;
  private spelledCharacters = 0;

  constructor(
    private readonly reading: Reading,
    featureOf: FeatureLookup,
  ) {
    this.types = new TokenTypes(reading, featureOf);
  }

  /** The mean spelling gain per character: high in the training languages, near or below 0 in others. */
  get familiarity(): number {
    return this.spellingGain / Math.max(this.spelledCharacters, 1);
  }

  /** How often the last text has a feature. */
  countOf(feature: number): number {
    return this.countOfFeature[feature] ?? 0;
  }

  count(text: string): void {
    const { tally } = this;
    for (let at = 0; at < this.size; at++) this.countOfFeature[this.features[at]] = 0;
    this.types.trim();
    this.text = text.slice(0, MOST_CHARACTERS_READ);
    this.size = tally.tokens = tally.distinctTokens = tally.lines = 0;
    this.nextSpelled = this.spellingGain = this.spelledCharacters = 0;
    this.nextBreak = -1;
    this.previousClass = START_OF_TEXT;
    scanTokens(this.text, this.reading.languages[0], this.visit);
    this.follow(END_OF_TEXT);
    this.countTypes();
    measureStyle(tally, this.style);

    const { features, countOfFeature, size } = this;
    const counts = withRoom(this.counts, size);
    this.counts = counts;
    for (let at = 0; at < size; at++) counts[at] = countOfFeature[features[at]];
  }

  private readonly visit = (start: number, end: number, kind: TokenKind): void => {
    const { tally, types } = this;
    if (start > this.nextBreak) this.startLine(start);
    const record = types.recordOf(this.text, start, end, kind);
    const { records } = types;
    if (records[record + OCCURRENCES]++ === 0) {
      if (tally.distinctTokens === this.recordsSeen.length) {
        this.recordsSeen = withRoom(this.recordsSeen, tally.distinctTokens + 1);
      }
      this.recordsSeen[tally.distinctTokens++] = record;
    }
    const position = tally.tokens++;
    if (position < OPENING_TOKENS) this.add(types.openingFeature(record), 1);
    if (position >= this.nextSpelled) this.spell(record, position);
    this.follow(records[record + PATTERN_CLASS]);
  };

  private spell(record: number, position: number): void {
    const letters = this.types.records[record + LETTERS];
    if (letters === 0) return;
    const stride = position >= SPELLED_TOKENS && this.familiarity > CLEARLY_FAMILIAR ? SPELLING_STRIDE : 1;
    this.nextSpelled = position + stride;
    this.spellingGain += this.types.spellingGain(record);
    this.spelledCharacters += letters + 1;
  }

  /** Any run of line ends and empty lines is one break. */
  private startLine(start: number): void {
    if (this.tally.lines++ > 0) this.follow(LINE_BREAK);
    const found = this.text.indexOf('\n', start);
    this.nextBreak = found < 0 ? this.text.length : found;
  }

  private follow(patternClass: number): void {
    this.add(this.types.patternFeature(this.previousClass, patternClass), 1);
    this.previousClass = patternClass;
  }

  private countTypes(): void {
    const { tally, recordsSeen } = this;
    const { records } = this.types;
    tally.words = tally.letters = tally.longWords = tally.commonestWord = 0;
    tally.kinds.fill(0);
    for (let seen = 0; seen < tally.distinctTokens; seen++) {
      const record = recordsSeen[seen];
      const occurrences = records[record + OCCURRENCES];
      const letters = records[record + LETTERS];
      records[record + OCCURRENCES] = 0;
      tally.kinds[records[record + RATED_KIND]] += occurrences;
      tally.letters += occurrences * letters;
      if (letters > 0) tally.words += occurrences;
      if (letters > 0 && occurrences > tally.commonestWord) tally.commonestWord = occurrences;
      if (letters >= LONG_WORD) tally.longWords += occurrences;
      for (let field = FIRST_FEATURE; field < RECORD_SIZE; field++) this.add(records[record + field], occurrences);
    }
  }

  private add(feature: number, occurrences: number): void {
    if (feature < 0) return;
    if (feature >= this.countOfFeature.length) this.makeRoom(feature);
    const before = this.countOfFeature[feature];
    this.countOfFeature[feature] = before + occurrences;
    // Whether a feature is new cannot be predicted, so it is written either way and kept without a branch.
    this.features[this.size] = feature;
    this.size += (before - 1) >>> 31;
  }

  private makeRoom(feature: number): void {
    this.countOfFeature = withRoom(this.countOfFeature, feature + 1);
    this.features = withRoom(this.features, this.countOfFeature.length + 1);
  }
}
