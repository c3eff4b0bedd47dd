import { addTo } from '../../core/collections.js';
import type { AlignedText } from './aligned-text.js';
import type { Piece } from './pieces.js';
import type { TokenText, Word } from './words.js';

/** So many of a word's sentences tell what company it keeps. */
const SAMPLED_PIECES = 50;
const LEAST_DICE = 0.2;
/** A word may have several matches, as `password` has in `mot de passe`. */
const SHARE_OF_BEST = 0.7;
const NEAR_TIE = 0.8;

interface Matching {
  /** The target tokens that have a match. */
  owned: Set<number>;
  /** How many content words have none, on the side that has more. */
  leftOver: number;
}

function lexicalIn(text: TokenText, start: number, end: number): number[] {
  const tokens: number[] = [];
  for (let token = start; token < end; token++) if (text.wordAt(token).isLexical) tokens.push(token);
  return tokens;
}

/** Which words stand in the same sentences on both sides. Unlike links, this owes nothing to word order. */
export class Cooccurrence {
  /** By target lemma: the first source token of each piece that has it. */
  private readonly pieces: Map<number, number[]> = new Map();
  private readonly companies: Map<number, Map<number, number>> = new Map();
  private readonly matchings: Map<Piece, Matching> = new Map();

  constructor(private readonly text: AlignedText) {
    for (const { sourceStart, sourceEnd, targetStart, targetEnd } of text.pieces) {
      for (let token = targetStart; token < targetEnd && sourceEnd > sourceStart; token++) {
        const { lemma, isLexical } = text.target.wordAt(token);
        if (isLexical && this.pieces.get(lemma)?.at(-1) !== sourceStart) addTo(this.pieces, lemma, sourceStart);
      }
    }
  }

  /** Whether the whole text gives the target token `to` to another word than `from`, which suits it better. */
  belongsToAnother(from: number, to: number): boolean {
    const { source, target } = this.text;
    const { sourceStart, sourceEnd, targetStart, targetEnd } = this.text.pieceOf(from);
    const least = Math.max(LEAST_DICE, this.dice(from, to) / NEAR_TIE);
    for (let rival = sourceStart; rival < sourceEnd && least < 1; rival++) {
      const dice = source.wordAt(rival).isLexical ? this.dice(rival, to) : 0;
      if (dice < least) continue;
      const others = lexicalIn(target, targetStart, targetEnd);
      if (others.every((other) => SHARE_OF_BEST * this.dice(rival, other) <= dice)) return true;
    }
    return false;
  }

  /** From 0 to 1: how surely `to` renders `from` because no other words are left over for each other. */
  byElimination(from: number, to: number): number {
    const { owned, leftOver } = this.matchingOf(from);
    return owned.has(to)
      ? Number(!this.belongsToAnother(from, to)) * Math.min(1, 2 * this.dice(from, to))
      : 1 / leftOver;
  }

  /** The share of the target word's occurrences that have the source word in their sentence. */
  share(from: number, to: number): number {
    const { target } = this.text;
    return Math.min(1, this.count(from, target.wordAt(to)) / target.frequency(to));
  }

  private matchingOf(from: number): Matching {
    const piece = this.text.pieceOf(from);
    const matching = this.matchings.get(piece) ?? this.match(piece);
    this.matchings.set(piece, matching);
    return matching;
  }

  /** Gives each source word its best matches, after Melamed's competitive linking (2000). */
  private match({ sourceStart, sourceEnd, targetStart, targetEnd }: Piece): Matching {
    const { source, target } = this.text;
    const [sources, targets] = [lexicalIn(source, sourceStart, sourceEnd), lexicalIn(target, targetStart, targetEnd)];
    const owned = new Set<number>();
    let unmatched = 0;
    for (const from of sources) {
      const dices = targets.map((to) => this.dice(from, to));
      const least = Math.max(LEAST_DICE, SHARE_OF_BEST * Math.max(...dices));
      const matches = [...targets.keys()].filter((at) => dices[at] >= least);
      for (const at of matches) owned.add(targets[at]);
      if (matches.length === 0 && source.wordAt(from).isContent) unmatched++;
    }
    const free = targets.filter(
      (to) => !owned.has(to) && target.wordAt(to).isContent && target.wordAt(to).folded.length > 1,
    );
    return { owned, leftOver: Math.max(1, unmatched, free.length) };
  }

  private dice(from: number, to: number): number {
    const { source, target } = this.text;
    if (source.wordAt(from).folded === target.wordAt(to).folded) return 1;
    // Any two words meet once.
    const count = target.frequency(to) < 2 ? 0 : this.count(from, target.wordAt(to));
    return count < 2 ? 0 : (2 * count) / (source.frequency(from) + target.frequency(to));
  }

  private count(from: number, { lemma }: Word): number {
    const company = this.companies.get(lemma) ?? this.companyOf(this.pieces.get(lemma) ?? []);
    this.companies.set(lemma, company);
    return company.get(this.text.source.wordAt(from).lemma) ?? 0;
  }

  private companyOf(pieces: number[]): Map<number, number> {
    const counts = new Map<number, number>();
    const step = Math.ceil(pieces.length / SAMPLED_PIECES);
    for (let at = 0; at < pieces.length; at += step) {
      const { sourceStart, sourceEnd } = this.text.pieceOf(pieces[at]);
      const lemmas = new Set<number>();
      for (let token = sourceStart; token < sourceEnd; token++) lemmas.add(this.text.source.wordAt(token).lemma);
      for (const lemma of lemmas) counts.set(lemma, (counts.get(lemma) ?? 0) + step);
    }
    return counts;
  }
}
