import { sharedCopy } from '../../core/arrays.js';
import { groupBy, maxBy } from '../../core/collections.js';
import type { CommonOptions } from '../../core/options.js';
import { linkSource, linkTarget, type Rows, rowAt } from '../../core/rows.js';
import { type AlignerModel, trainAligner } from '../../models/alignment/aligner.js';
import { type LinkShares, linkSharesOf } from '../../models/alignment/link-shares.js';
import type { Bitext } from '../../models/alignment/word-types.js';
import { primaryLanguage } from '../../text/language.js';
import { Cooccurrence } from './cooccurrence.js';
import { type Piece, piecesOf } from './pieces.js';
import type { TokenText, Word } from './words.js';

export const NO_TOKEN = -1;

const isHeadFinal = ({ list }: TokenText): boolean => /^(?:ja|ko|tr|hi|ta)$/.test(primaryLanguage(list.language));

const weightOf = ({ isContent, isLexical, folded }: Word): number =>
  (isContent ? 200 : isLexical ? 100 : 0) + Math.min(folded.length, 99);

/** A translation with the main link of each token, and how often each pair of lemmas is linked. */
export class AlignedText {
  /** By source token. */
  readonly targetOf: Int32Array;
  /** By target token. */
  readonly sourceOf: Int32Array;
  /** One of the two languages puts its verbs and heads last. */
  readonly isReordered: boolean;
  private readonly pieceIndex: Int32Array;
  private readonly linkCounts: Map<number, number> = new Map();
  private counted?: Cooccurrence;
  /** By source lemma: its tokens that have a link. */
  private linked?: Map<number, number[]>;

  constructor(
    readonly source: TokenText,
    readonly target: TokenText,
    readonly pieces: Piece[],
    links: Rows,
    private readonly knownShares?: LinkShares,
  ) {
    this.isReordered = isHeadFinal(source) !== isHeadFinal(target);
    this.targetOf = new Int32Array(source.ids.length).fill(NO_TOKEN);
    this.sourceOf = new Int32Array(target.ids.length).fill(NO_TOKEN);
    this.pieceIndex = new Int32Array(source.ids.length);
    for (const [index, { sourceStart, sourceEnd, targetStart }] of pieces.entries()) {
      this.pieceIndex.fill(index, sourceStart, sourceEnd);
      for (const link of rowAt(links, index)) this.link(sourceStart + linkSource(link), targetStart + linkTarget(link));
    }
    for (let from = 0; from < source.ids.length; from++) {
      if (this.targetOf[from] === NO_TOKEN) continue;
      const key = this.keyOf(source.wordAt(from), target.wordAt(this.targetOf[from]));
      this.linkCounts.set(key, (this.linkCounts.get(key) ?? 0) + 1);
    }
  }

  get cooccurrence(): Cooccurrence {
    this.counted ??= new Cooccurrence(this);
    return this.counted;
  }

  pieceOf(from: number): Piece {
    return this.pieces[this.pieceIndex[from]];
  }

  /** The share of the target word's occurrences that are linked to the source word elsewhere, here or in a model. */
  support(from: number, to: number): number {
    const count =
      this.linkCount(this.source.wordAt(from), this.target.wordAt(to)) - (this.targetOf[from] === to ? 1 : 0);
    return Math.max(
      count / this.target.frequency(to),
      this.knownShares?.(this.source.ids[from], this.target.ids[to]) ?? 0,
    );
  }

  /** The target word that `word` is most often linked to, with the count and share of those links. */
  usualRendering(word: Word): { word: Word; count: number; share: number } | undefined {
    this.linked ??= groupBy(
      [...this.targetOf.keys()].filter((from) => this.targetOf[from] !== NO_TOKEN),
      (from) => this.source.wordAt(from).lemma,
    );
    const words = this.linked.get(word.lemma)?.map((from) => this.target.wordAt(this.targetOf[from]));
    if (!words) return undefined;
    const usual = maxBy(words, (each) => this.linkCount(word, each));
    const count = this.linkCount(word, usual);
    return { word: usual, count, share: count / words.length };
  }

  linkCount(source: Word, target: Word): number {
    return this.linkCounts.get(this.keyOf(source, target)) ?? 0;
  }

  private keyOf(source: Word, target: Word): number {
    return source.lemma * this.target.list.lemmas.size + target.lemma;
  }

  private link(from: number, to: number): void {
    const { source, target, sourceOf, targetOf } = this;
    if (targetOf[from] === NO_TOKEN || weightOf(target.wordAt(to)) > weightOf(target.wordAt(targetOf[from]))) {
      targetOf[from] = to;
    }
    if (sourceOf[to] === NO_TOKEN || weightOf(source.wordAt(from)) > weightOf(source.wordAt(sourceOf[to]))) {
      sourceOf[to] = from;
    }
  }
}

/** Aligns each translation by itself, so that its scores do not depend on which others are given. */
export async function alignTranslations(
  source: TokenText,
  targets: TokenText[],
  { threads, aligner }: CommonOptions & { aligner?: AlignerModel },
): Promise<AlignedText[]> {
  const sourceVocabulary = source.list.vocabulary.toData();
  const targetVocabulary = targets[0].list.vocabulary.toData();
  const knownShares = aligner && linkSharesOf(aligner, source.list.vocabulary, targets[0].list.vocabulary);
  const aligned: AlignedText[] = [];
  for (const target of targets) {
    const pieces = piecesOf(source, target);
    const rowsOf = (text: TokenText, end: 'sourceEnd' | 'targetEnd'): Rows => ({
      values: text.ids,
      starts: sharedCopy(Int32Array.from([0, ...pieces.map((piece) => piece[end])])),
    });
    const sides = { source: rowsOf(source, 'sourceEnd'), target: rowsOf(target, 'targetEnd') };
    const bitext: Bitext = { ...sides, sourceVocabulary, targetVocabulary };
    const { links } = await trainAligner(bitext, { threads, prior: aligner });
    aligned.push(new AlignedText(source, target, pieces, links, knownShares));
  }
  return aligned;
}
