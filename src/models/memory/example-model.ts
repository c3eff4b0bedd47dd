import type { LanguageModel } from '../language/language-model.js';

const ORDER = 4;
const ROOT = 0;
// Symbols beside the word ids.
const BEGIN = -2;
const END = -3;
/** By length of context: how far the examples are trusted, and after how many sightings of the context half as far. */
export const TRUST = [0.1, 0.2, 0.3, 0.4];
export const HALFWAY = [100, 1, 0.5, 0.3];

interface Ngram {
  word: number;
  length: number;
  /** Without its last word, and without its first. */
  context: number;
  suffix: number;
  count: number;
  followers: Map<number, number>;
  /** Known once it has been asked for. */
  gain?: number;
}

/**
 * What a background model gains, as a logarithm, by being mixed with the n-grams of a few sentences. It is 0 for any
 * other word, and highest for a word that the background would never expect. A state is the number of an n-gram.
 */
export class ExampleModel implements LanguageModel {
  readonly emptyState: number = ROOT;
  readonly beginState: number;
  nextState: number = ROOT;
  private readonly ngrams: Ngram[] = [
    { word: BEGIN, length: 0, context: ROOT, suffix: ROOT, count: 0, followers: new Map(), gain: 0 },
  ];

  constructor(
    sentences: { words: number[]; weight: number }[],
    private readonly base: LanguageModel,
  ) {
    this.beginState = this.extend(ROOT, BEGIN);
    for (const { words, weight } of sentences) {
      let state = ROOT;
      for (const word of [BEGIN, ...words, END]) {
        const ngram = this.extend(state, word);
        for (let at = ngram; at !== ROOT; at = this.ngrams[at].suffix) this.ngrams[at].count += weight;
        this.ngrams[ROOT].count += weight;
        state = this.stateAfter(ngram);
      }
    }
  }

  score(state: number, word: number): number {
    const { ngrams } = this;
    let context = state;
    while (context !== ROOT && !ngrams[context].followers.has(word)) context = ngrams[context].suffix;
    const match = ngrams[context].followers.get(word) ?? ROOT;
    this.nextState = this.stateAfter(match);
    ngrams[match].gain ??= Math.log1p(this.probability(match) / Math.exp(this.backgroundScoreOf(match)));
    return ngrams[match].gain;
  }

  scoreEnd(state: number): number {
    return this.score(state, END);
  }

  private stateAfter(ngram: number): number {
    return this.ngrams[ngram].length === ORDER ? this.ngrams[ngram].suffix : ngram;
  }

  private extend(context: number, word: number): number {
    const { followers, length, suffix } = this.ngrams[context];
    const known = followers.get(word);
    if (known !== undefined) return known;
    const shorter = context === ROOT ? ROOT : this.extend(suffix, word);
    followers.set(word, this.ngrams.length);
    return this.ngrams.push({ word, length: length + 1, context, suffix: shorter, count: 0, followers: new Map() }) - 1;
  }

  private probability(ngram: number): number {
    if (ngram === ROOT) return 0;
    const { count, context, length, suffix } = this.ngrams[ngram];
    return (TRUST[length - 1] * count) / (this.ngrams[context].count + HALFWAY[length - 1]) + this.probability(suffix);
  }

  /** Leaves the background in the state after the n-gram. */
  private backgroundScoreOf(ngram: number): number {
    const { base } = this;
    const { word, context } = this.ngrams[ngram];
    let state = context === this.beginState ? base.beginState : base.emptyState;
    if (context !== ROOT && context !== this.beginState) {
      this.backgroundScoreOf(context);
      state = base.nextState;
    }
    return word === END ? base.scoreEnd(state) : base.score(state, word);
  }
}
