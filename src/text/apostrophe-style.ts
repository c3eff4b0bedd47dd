// Models see only `'` inside words. Which documents write `’` is learned here, by logistic regression on their words.

import { hashPair } from '../core/arrays.js';
import { idf } from '../core/tf-idf.js';
import type { ScannedLine } from './scanned-line.js';
import type { WordType } from './word-types.js';

export interface ApostropheStyle {
  /** Whether most of the corpus writes `’`. */
  isMostlyCurly: boolean;
  /** By word hash; both are empty if the corpus has one style. */
  rarities: Float32Array;
  weights: Float32Array;
  bias: number;
}

const BUCKETS = 2 ** 16;
/** This many consecutive lines stand in for a document. */
const PASSAGE_LINES = 8;
const MOST_PASSAGES = 30_000;
/** The rarer style needs this many passages to be learned. */
const LEAST_PASSAGES = 20;
const EPOCHS = 8;
const LEARNING_RATE = 2;
/** A prime above `MOST_PASSAGES`: stepping by it visits every passage, in mixed order. */
const STRIDE = 104_729;

function bucketOf(word: string): number {
  const lower = word.toLowerCase();
  let hash = 0;
  for (let at = 0; at < lower.length; at++) hash = hashPair(hash, lower.charCodeAt(at));
  return hash & (BUCKETS - 1);
}

function lengthOf(buckets: Uint16Array, rarities: Float32Array): number {
  let squares = 0;
  for (const bucket of buckets) squares += rarities[bucket] ** 2;
  return Math.sqrt(squares) || 1;
}

function curlyLogOdds(buckets: Uint16Array, length: number, { rarities, weights, bias }: ApostropheStyle): number {
  let sum = 0;
  for (const bucket of buckets) sum += weights[bucket] * rarities[bucket];
  return bias + sum / length;
}

/** Whether a document of these tokens should write `’`. */
export function prefersCurly(style: ApostropheStyle, tokens: readonly string[]): boolean {
  if (style.weights.length === 0) return style.isMostlyCurly;
  const buckets = Uint16Array.from(new Set(tokens.map(bucketOf)));
  return curlyLogOdds(buckets, lengthOf(buckets, style.rarities), style) > 0;
}

export class ApostropheStyleLearner {
  private readonly passages: { buckets: Uint16Array; isCurly: boolean }[] = [];
  /** By type: its bucket, 1 for `’` and -1 for `'`, and the last passage it was in. */
  private readonly buckets: Uint16Array;
  private readonly votes: Int8Array;
  private readonly lastPassages: Int32Array;
  /** One passage starts every so many lines. */
  private readonly period: number;
  private lines = 0;
  private words: number[] = [];
  private balance = 0;

  constructor(
    types: readonly WordType[],
    private readonly lineCount: number,
  ) {
    const voteOf = ({ kind, typed }: WordType): number =>
      kind === 'word' ? Number(typed.includes('’')) - Number(typed.includes("'")) : 0;
    this.buckets = Uint16Array.from(types, ({ form }) => bucketOf(form));
    this.votes = Int8Array.from(types, voteOf);
    this.lastPassages = new Int32Array(types.length).fill(-1);
    this.period = Math.max(PASSAGE_LINES, Math.ceil(lineCount / MOST_PASSAGES));
  }

  count({ types }: ScannedLine): void {
    const passage = Math.floor(this.lines / this.period);
    const lineInPassage = this.lines++ % this.period;
    if (lineInPassage >= PASSAGE_LINES) return;
    for (const { id } of types) {
      this.balance += this.votes[id];
      if (this.lastPassages[id] !== passage) this.words.push(this.buckets[id]);
      this.lastPassages[id] = passage;
    }
    if (lineInPassage < PASSAGE_LINES - 1 && this.lines < this.lineCount) return;
    if (this.balance !== 0) this.passages.push({ buckets: Uint16Array.from(this.words), isCurly: this.balance > 0 });
    this.words = [];
    this.balance = 0;
  }

  style(): ApostropheStyle {
    const { passages } = this;
    const curly = passages.filter(({ isCurly }) => isCurly).length;
    const size = Math.min(curly, passages.length - curly) >= LEAST_PASSAGES ? BUCKETS : 0;
    const style = {
      isMostlyCurly: curly * 2 > passages.length,
      rarities: new Float32Array(size),
      weights: new Float32Array(size),
      bias: 0,
    };
    if (size > 0) this.fit(style);
    return style;
  }

  private fit(style: ApostropheStyle): void {
    const { passages } = this;
    const { rarities, weights } = style;
    for (const { buckets } of passages) for (const bucket of buckets) rarities[bucket]++;
    rarities.set(rarities.map((count) => (count < 2 ? 0 : 1 + idf(count, passages.length))));
    const lengths = passages.map(({ buckets }) => lengthOf(buckets, rarities));
    for (let step = 0; step < EPOCHS * passages.length; step++) {
      const index = (step * STRIDE) % passages.length;
      const { buckets, isCurly } = passages[index];
      const error = Number(isCurly) - 1 / (1 + Math.exp(-curlyLogOdds(buckets, lengths[index], style)));
      for (const bucket of buckets) weights[bucket] += (LEARNING_RATE * error * rarities[bucket]) / lengths[index];
      style.bias += (LEARNING_RATE / 100) * error;
    }
  }
}
