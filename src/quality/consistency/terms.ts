import { addTo, groupBy } from '../../core/collections.js';
import type { TokenText } from './words.js';

/** In content words. */
const LONGEST_PHRASE = 4;

/** A word or phrase that a document repeats. */
export interface Term {
  /** For each occurrence, the tokens of its content words. */
  occurrences: number[][];
  /** Which of those words occur nowhere in the document but in this term, so that it speaks for them. */
  ownWords: number[];
}

export interface DocumentTerms {
  /** The tokens of each repeated lemma. */
  words: number[][];
  terms: Term[];
}

/** The content word that continues a phrase after `token`: at once, or after a hyphen or a word such as `of`. */
function continuation(text: TokenText, token: number): number | undefined {
  const next = text.neighbour(token, 1);
  if (next?.isContent) return token + 1;
  const isJoint = next !== undefined && /^(?:-|of|de|di|d['’])$/.test(next.folded);
  return isJoint && text.neighbour(token, 2)?.isContent ? token + 2 : undefined;
}

/** The repeated words of a document, and its repeated phrases. What always lies inside a longer term is left out. */
export function termsOf(text: TokenText, lines: number[]): DocumentTerms {
  const byLemma = new Map<number, number[]>();
  for (const line of lines) {
    for (let token = text.lineStarts[line]; token < text.lineStarts[line + 1]; token++) {
      if (text.wordAt(token).isContent) addTo(byLemma, text.wordAt(token).lemma, token);
    }
  }
  const words = [...byLemma.values()].filter((tokens) => tokens.length > 1);
  const levels = [words.map((tokens) => tokens.map((token) => [token]))];
  while (levels.length < LONGEST_PHRASE) levels.push(levels[levels.length - 1].flatMap((term) => extend(text, term)));

  // By token: how often the terms that cover it occur. Longer terms come first.
  const covered = new Map<number, number[]>();
  const terms: Term[] = [];
  for (const occurrences of levels.reverse().flat()) {
    const { length } = occurrences;
    const isCovered = (token: number): boolean => covered.get(token)?.includes(length) ?? false;
    if (occurrences.every((tokens) => tokens.every(isCovered))) continue;
    const ownWords = [...occurrences[0].keys()].filter((index) => {
      const token = occurrences[0][index];
      return !isCovered(token) && byLemma.get(text.wordAt(token).lemma)?.length === length;
    });
    terms.push({ occurrences, ownWords });
    for (const token of occurrences.flat()) addTo(covered, token, length);
  }
  return { words, terms };
}

/** The repeated phrases that are one word longer than `occurrences`. */
function extend(text: TokenText, occurrences: number[][]): number[][][] {
  const longer = occurrences.flatMap((tokens) => {
    const next = continuation(text, tokens[tokens.length - 1]);
    return next === undefined ? [] : [[...tokens, next]];
  });
  const byLastWord = groupBy(longer, (tokens) => text.wordAt(tokens[tokens.length - 1]).lemma);
  return [...byLastWord.values()].filter(({ length }) => length > 1);
}
