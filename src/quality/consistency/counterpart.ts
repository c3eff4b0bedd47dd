import { type AlignedText, NO_TOKEN } from './aligned-text.js';
import { commonPrefixLength } from './same-word.js';
import type { TokenText, Word } from './words.js';

/** A target token that may render the source token `from`, and how sure that is, from 0 to 1. */
export interface Counterpart {
  from: number;
  token: number;
  confidence: number;
}

/** What other occurrences of a word tell about its counterpart. */
export interface Expectation {
  /** From 0 to 1. */
  nounLikeness?: number;
  /** By target lemma, from 0 to 1: how closely it keeps company with the word. */
  company?: ReadonlyMap<number, number>;
}

/** In tokens: how far to look for a linked neighbour, and for a counterpart. */
const ANCHOR_REACH = 6;
export const SEARCH_REACH = 40;
/** In content words. */
const SHORT_PIECE = 7;
const FUNCTION_WORD_WIDTH = 0.4;
/** Where word order says little, any place is as good as a fairly close one. */
const REORDERED_CLOSENESS = 0.35;

/** Log-odds that each sign adds, at most. */
const EVIDENCE = {
  prior: -2.2,
  linked: 0.7,
  position: 4,
  linkedElsewhere: 2.2,
  company: 2.6,
  elimination: 3,
  cognate: 2,
  sameClass: 1,
  otherClass: -2.5,
  functionWord: -4.5,
  commonWord: -0.3,
  claimedWeakly: -0.4,
  claimed: -3.5,
};

const isCognate = (first: Word, second: Word): boolean =>
  first.folded === second.folded || commonPrefixLength(first.folded, second.folded) >= 4;

/** In a label or short message, few words are left over once the known ones are matched. Position says less there. */
export function isInShortPiece(text: AlignedText, from: number): boolean {
  const { contentBefore, lineStarts, lineOf } = text.source;
  const { sourceStart, sourceEnd } = text.pieceOf(from);
  const inLine = contentBefore[lineStarts[lineOf[from] + 1]] - contentBefore[lineStarts[lineOf[from]]];
  return (
    text.isReordered ||
    (contentBefore[sourceEnd] - contentBefore[sourceStart] <= SHORT_PIECE && inLine <= 2 * SHORT_PIECE)
  );
}

export function proportionalPlace(text: AlignedText, from: number): number {
  const { sourceStart, sourceEnd, targetStart, targetEnd } = text.pieceOf(from);
  return targetStart + Math.floor(((from - sourceStart + 0.5) * (targetEnd - targetStart)) / (sourceEnd - sourceStart));
}

/** The token of the same line that passes `accepts` and lies nearest to where the counterpart of `from` should be. */
export function nearestInLine(text: AlignedText, from: number, accepts: (to: number) => boolean): number {
  const line = text.source.lineOf[from];
  const centre = text.targetOf[from] === NO_TOKEN ? proportionalPlace(text, from) : text.targetOf[from];
  const fits = (to: number): boolean => text.target.lineOf[to] === line && accepts(to);
  for (let distance = 0; distance <= SEARCH_REACH; distance++) {
    if (fits(centre + distance)) return centre + distance;
    if (distance > 0 && fits(centre - distance)) return centre - distance;
  }
  return NO_TOKEN;
}

/** Whether a link is borne out by more than position. */
export const isBorneOut = (text: AlignedText, from: number, to: number): boolean =>
  text.support(from, to) > 0 || isCognate(text.source.wordAt(from), text.target.wordAt(to));

/** A point on each side, as the number of the token that follows it. */
interface Anchor {
  source: number;
  target: number;
}

/** The near edge of the closest sound link on one side of `from`, or else the edge of the piece. */
function anchorOf(text: AlignedText, from: number, step: 1 | -1): Anchor | undefined {
  const { sourceStart, sourceEnd, targetStart, targetEnd } = text.pieceOf(from);
  const edge = step < 0 ? 1 : 0;
  for (let source = from + step; Math.abs(source - from) <= ANCHOR_REACH; source += step) {
    if (source < sourceStart) return { source: sourceStart, target: targetStart };
    if (source >= sourceEnd) return { source: sourceEnd, target: targetEnd };
    const target = text.targetOf[source];
    if (target !== NO_TOKEN && isBorneOut(text, source, target))
      return { source: source + edge, target: target + edge };
  }
  return undefined;
}

/** From `point` to the middle of `token`. Function words come and go in translation, so they count for less. */
const distanceOf = ({ contentBefore }: TokenText, token: number, point: number): number =>
  (contentBefore[token] + contentBefore[token + 1]) / 2 - contentBefore[point] + FUNCTION_WORD_WIDTH * (token - point);

/** Weighs target tokens as counterparts of one source token. Links alone are too unsure in a short text. */
export class CounterpartSearch {
  private readonly anchors: (Anchor | undefined)[];
  private readonly nounLikeness: number;
  private readonly isShort: boolean;

  constructor(
    private readonly text: AlignedText,
    private readonly from: number,
    private readonly expectation: Expectation = {},
  ) {
    this.anchors = [anchorOf(text, from, -1), anchorOf(text, from, 1)];
    this.isShort = isInShortPiece(text, from);
    const own = text.source.nounLikeness(from);
    this.nounLikeness = text.source.list.capitalizesNouns ? own : (own + 3 * (expectation.nounLikeness ?? own)) / 4;
  }

  weigh(token: number): Counterpart {
    const { text, from } = this;
    const word = text.target.wordAt(token);
    let odds = EVIDENCE.prior + this.positionEvidence(token) + this.classEvidence(token) + this.rivalry(token);
    if (this.isShort) odds += EVIDENCE.elimination * text.cooccurrence.byElimination(from, token);
    if (text.targetOf[from] === token) odds += EVIDENCE.linked;
    if (isCognate(text.source.wordAt(from), word)) odds += EVIDENCE.cognate;
    const share = text.support(from, token);
    const company = this.expectation.company?.get(word.lemma) ?? 0;
    odds += Math.max(EVIDENCE.linkedElsewhere * Math.min(1, 2 * Math.sqrt(share)), EVIDENCE.company * company);
    if (share === 0 && text.target.frequency(token) > 4) odds += EVIDENCE.commonWord;
    if (!word.isContent) odds += EVIDENCE.functionWord;
    return { from, token, confidence: 1 / (1 + Math.exp(-odds)) };
  }

  /** The likeliest counterpart that is not `taken`. */
  best(taken?: Pick<ReadonlySet<number>, 'has'>): Counterpart {
    const { text, from } = this;
    const { targetStart, targetEnd } = text.pieceOf(from);
    const centre = proportionalPlace(text, from);
    const end = Math.min(targetEnd, centre + SEARCH_REACH);
    let best = { from, token: NO_TOKEN, confidence: 0 };
    for (let token = Math.max(targetStart, centre - SEARCH_REACH); token < end; token++) {
      const isLinkedWord = text.targetOf[from] === token && text.target.wordAt(token).isLexical;
      if (!(isLinkedWord || text.target.wordAt(token).isContent) || taken?.has(token)) continue;
      const candidate = this.weigh(token);
      if (candidate.confidence > best.confidence) best = candidate;
    }
    return best;
  }

  /** The same, but passing over tokens that the whole text gives to other words. */
  bestUnclaimed(taken: ReadonlySet<number>): Counterpart {
    const passed = new Set<number>();
    for (;;) {
      const best = this.best({ has: (token) => taken.has(token) || passed.has(token) });
      if (best.token === NO_TOKEN || !this.text.cooccurrence.belongsToAnother(this.from, best.token)) return best;
      passed.add(best.token);
    }
  }

  private positionEvidence(token: number): number {
    const { text, from } = this;
    let closeness = 0;
    for (const anchor of this.anchors) {
      const gap = anchor
        ? Math.abs(distanceOf(text.source, from, anchor.source) - distanceOf(text.target, token, anchor.target))
        : 1 + Math.abs(token - proportionalPlace(text, from));
      closeness += 0.5 / (1 + gap);
    }
    return EVIDENCE.position * (text.isReordered ? REORDERED_CLOSENESS + closeness / 3 : closeness);
  }

  private classEvidence(token: number): number {
    const agreement = 4 * (this.nounLikeness - 0.5) * (this.text.target.nounLikeness(token) - 0.5);
    return agreement * (agreement > 0 ? EVIDENCE.sameClass : -EVIDENCE.otherClass);
  }

  /** Evidence that `token` belongs to another word of the source. */
  private rivalry(token: number): number {
    const { text, from } = this;
    if (this.isShort) return text.cooccurrence.belongsToAnother(from, token) ? EVIDENCE.claimed : 0;
    const rival = text.sourceOf[token];
    if (rival === NO_TOKEN || rival === from) return 0;
    const word = text.source.wordAt(rival);
    if (text.support(rival, token) > text.support(from, token) || isCognate(word, text.target.wordAt(token))) {
      return EVIDENCE.claimed;
    }
    return word.isContent ? EVIDENCE.claimedWeakly : 0;
  }
}
