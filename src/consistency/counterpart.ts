import { type AlignedText, NO_TOKEN } from './aligned-text.js';
import { commonPrefixLength } from './same-word.js';
import type { Word } from './words.js';

/** A target token that may render a source token, and how sure that is, from 0 to 1. */
export interface Counterpart {
  token: number;
  confidence: number;
}

/** In tokens: how far to look for a linked neighbour, and for a counterpart. */
const ANCHOR_REACH = 6;
const SEARCH_REACH = 40;

/** Log-odds that each sign adds. */
const EVIDENCE = {
  prior: -2.2,
  linked: 1.4,
  position: 3,
  linkedElsewhere: 2.2,
  cognate: 2,
  sameShape: 0.7,
  otherShape: -1.5,
  functionWord: -2,
  commonWord: -0.7,
  claimedWeakly: -0.7,
  claimed: -3.5,
};

export const isCognate = (first: Word, second: Word): boolean =>
  first.folded === second.folded || commonPrefixLength(first.folded, second.folded) >= 4;

/** Where the nearest linked word on one side puts the counterpart of `from`. */
function projection(text: AlignedText, from: number, step: 1 | -1): number {
  const { sourceStart, sourceEnd, targetStart, targetEnd } = text.pieceOf(from);
  for (let distance = step; Math.abs(distance) <= ANCHOR_REACH; distance += step) {
    if (from + distance < sourceStart) return targetStart - 1 - distance;
    if (from + distance >= sourceEnd) return targetEnd - distance;
    if (text.targetOf[from + distance] !== NO_TOKEN) return text.targetOf[from + distance] - distance;
  }
  return proportionalPlace(text, from);
}

function proportionalPlace(text: AlignedText, from: number): number {
  const { sourceStart, sourceEnd, targetStart, targetEnd } = text.pieceOf(from);
  return targetStart + Math.floor(((from - sourceStart + 0.5) * (targetEnd - targetStart)) / (sourceEnd - sourceStart));
}

/** The token of the same line that passes `accepts` and lies nearest to where `from` should be. */
export function nearestInLine(text: AlignedText, from: number, accepts: (to: number) => boolean): number {
  const { target } = text;
  const line = text.source.lineOf[from];
  const centre = text.targetOf[from] === NO_TOKEN ? proportionalPlace(text, from) : text.targetOf[from];
  const fits = (to: number): boolean => target.lineOf[to] === line && accepts(to);
  for (let distance = 0; distance <= SEARCH_REACH; distance++) {
    if (fits(centre + distance)) return centre + distance;
    if (distance > 0 && fits(centre - distance)) return centre - distance;
  }
  return NO_TOKEN;
}

/** Evidence that `to` belongs to another word of the source. */
function rivalry(text: AlignedText, from: number, to: number): number {
  const rival = text.sourceOf[to];
  if (rival === NO_TOKEN || rival === from) return 0;
  const word = text.source.wordAt(rival);
  if (text.support(rival, to) > text.support(from, to) || isCognate(word, text.target.wordAt(to))) {
    return EVIDENCE.claimed;
  }
  return word.isContent ? EVIDENCE.claimedWeakly : 0;
}

function shapeEvidence({ target }: AlignedText, to: number, model: number): number {
  if (model === NO_TOKEN) return 0;
  const [word, modelWord] = [target.wordAt(to), target.wordAt(model)];
  if (word.isCapitalized === modelWord.isCapitalized) return EVIDENCE.sameShape;
  return target.isInsideSentence(word.isCapitalized ? to : model) ? EVIDENCE.otherShape : 0;
}

/** How sure it is that `to` renders `from`. `model` is a token that renders the same word elsewhere, if one is known. */
export function confidenceOf(text: AlignedText, from: number, to: number, model: number): number {
  const word = text.target.wordAt(to);
  const support = text.support(from, to);
  const closeness = (step: 1 | -1): number => 1 / (1 + Math.abs(to - projection(text, from, step)));
  let odds = EVIDENCE.prior + (EVIDENCE.position * (closeness(-1) + closeness(1))) / 2;
  odds += rivalry(text, from, to) + shapeEvidence(text, to, model);
  if (text.targetOf[from] === to) odds += EVIDENCE.linked;
  if (isCognate(text.source.wordAt(from), word)) odds += EVIDENCE.cognate;
  const share = support / text.frequency(to);
  if (support > 0) odds += EVIDENCE.linkedElsewhere * Math.min(1.3, 2 * Math.sqrt(share));
  else if (text.frequency(to) > 4) odds += EVIDENCE.commonWord;
  // Stop lists hold nouns such as `Jahr` too.
  const isNoun = text.target.list.capitalizesNouns && word.isCapitalized && text.target.isInsideSentence(to);
  if (!word.isContent && !isNoun && share < 0.3) odds += 2 * EVIDENCE.functionWord;
  return 1 / (1 + Math.exp(-odds));
}

/** The likeliest counterpart of `from` among the tokens that are not `taken`. */
export function bestCounterpart(
  text: AlignedText,
  from: number,
  model: number,
  taken: ReadonlySet<number>,
): Counterpart {
  const { targetStart, targetEnd } = text.pieceOf(from);
  const centre = proportionalPlace(text, from);
  const best = { token: NO_TOKEN, confidence: 0 };
  for (let to = Math.max(targetStart, centre - SEARCH_REACH); to < Math.min(targetEnd, centre + SEARCH_REACH); to++) {
    const { isContent, isLexical, isCapitalized } = text.target.wordAt(to);
    if (!(isContent || (isLexical && (isCapitalized || text.targetOf[from] === to))) || taken.has(to)) continue;
    const confidence = confidenceOf(text, from, to, model);
    if (confidence > best.confidence) Object.assign(best, { token: to, confidence });
  }
  return best;
}
