import type { Shape } from './token-forms.js';

// Kinds of token whose rates are measures. A token is of one kind at most.
const RATED_SHAPES: readonly [Shape, string][] = [
  ['a Capitalised word', 'capitalised words'],
  ['a word in CAPITALS', 'words in capitals'],
  ['a number', 'numbers'],
  ['a four-digit number', 'four-digit numbers'],
  ['an emoticon', 'emoticons'],
  ['an address or @name', 'addresses and @names'],
  ['a symbol', 'symbols'],
];
const RATED_MARKS: readonly [string, string][] = [
  ['!！', 'exclamation marks'],
  ['?？؟', 'question marks'],
  ['.。।', 'full stops'],
  [',，、،', 'commas'],
  [':：', 'colons'],
  [';；؛', 'semicolons'],
  ['(（', 'brackets'],
  ['"「', 'quotation marks'],
  ['-', 'dashes'],
];
export const RATED_KINDS = RATED_SHAPES.length + RATED_MARKS.length;
/** The kind of all other tokens. */
const UNRATED = RATED_KINDS;

/** The place in `Tally.kinds` of the kind with this name. */
export const ratedKind = (name: string): number =>
  [...RATED_SHAPES, ...RATED_MARKS].findIndex((kind) => kind[1] === name);

export function ratedKindOf(form: string, shape: Shape): number {
  if (shape !== 'a mark') {
    const kind = RATED_SHAPES.findIndex(([rated]) => rated === shape);
    return kind < 0 ? UNRATED : kind;
  }
  const mark = RATED_MARKS.findIndex(([marks]) => marks.includes(form));
  return mark < 0 ? UNRATED : RATED_SHAPES.length + mark;
}

/** Sums over one document. */
export interface Tally {
  tokens: number;
  distinctTokens: number;
  words: number;
  letters: number;
  longWords: number;
  /** How often it occurs. */
  commonestWord: number;
  lines: number;
  /** Tokens of each rated kind, then the rest. */
  kinds: Float64Array;
}

export const LONG_WORD = 9;

/** How to say that a measure is low, and that it is high. */
export const STYLE_PHRASES: readonly (readonly [string, string])[] = [
  ...[...RATED_SHAPES, ...RATED_MARKS].map(([, name]) => [`few ${name}`, `many ${name}`] as const),
  ['few long words', 'many long words'],
  ['short words', 'long words'],
  ['long lines', 'short lines'],
  ['a short text', 'a long text'],
  ['a repetitive vocabulary', 'a varied vocabulary'],
];
export const STYLE_MEASURES = STYLE_PHRASES.length;

/** Square roots and logarithms bring the measures near a normal distribution. */
export function measureStyle(tally: Tally, measures: Float32Array): void {
  const tokens = Math.max(tally.tokens, 1);
  let at = 0;
  for (; at < RATED_KINDS; at++) measures[at] = Math.sqrt(tally.kinds[at] / tokens);
  measures[at++] = Math.sqrt(tally.longWords / tokens);
  measures[at++] = tally.letters / Math.max(tally.words, 1);
  measures[at++] = Math.sqrt(tally.lines / tokens);
  measures[at++] = Math.log(tokens);
  measures[at] = Math.log(tally.distinctTokens + 1) / Math.log(tokens + 1);
}
