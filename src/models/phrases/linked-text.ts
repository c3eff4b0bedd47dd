import { countBits, sharedArray, sharedCopy, trailingZeros } from '../../core/arrays.js';
import { linkSource, linkTarget, packLink, type Rows, rowCount } from '../../core/rows.js';
import { findKey, MAX_PHRASE_LENGTH, type Text, textOf } from './suffix-array.js';

/** Positions within a sentence are bytes, and the highest one marks a word with no link. */
export const UNLINKED = 255;

export interface AlignedCorpus {
  source: Rows;
  target: Rows;
  links: Rows;
  sourceVocabularySize: number;
  targetVocabularySize: number;
  documentOfSentence: Int32Array;
}

/** Both sides of a corpus, with links laid out so that a phrase's translation is found from its position alone. */
export interface LinkedText {
  source: Text;
  target: Text;
  documentOfSentence: Int32Array;
  /** For each 32 source positions: a bit for each that begins a sentence, and how many sentences begin earlier. */
  sentenceMarks: Int32Array;
  /** By source position: 0 for no link. Read it with `firstTarget` and `nearTargets`, and test it for `TOO_WIDE`. */
  targets: Uint16Array;
  /** The links that `targets` has no room for, as ascending `farKey`s. */
  farLinks: Float64Array;
  /** Two for each target position: the lowest and highest linked source word, or `UNLINKED` and 0. */
  sourceRanges: Uint8Array;
}

/** No phrase holds this position: its links lie too far apart, or it ends a sentence. */
export const TOO_WIDE = 0x8000;
const NEAR_SHIFT = 8;

export const firstTarget = (targets: number): number => (targets & 0xff) - 1;
/** Bit `b` is set for a link to the word `b` places after the first target. */
export const nearTargets = (targets: number): number => (targets & ~TOO_WIDE) >> NEAR_SHIFT;
export const lastNearTarget = (targets: number): number => firstTarget(targets) + 31 - Math.clz32(nearTargets(targets));

const farKey = (position: number, target: number): number => position * UNLINKED + target;

export function sentenceAt({ sentenceMarks }: Pick<LinkedText, 'sentenceMarks'>, position: number): number {
  const block = (position >> 5) << 1;
  return sentenceMarks[block + 1] + countBits(sentenceMarks[block] << (31 - (position & 31))) - 1;
}

/** `target` counts from the start of the sentence. */
export function isLinked(text: LinkedText, position: number, target: number): boolean {
  const targets = position < 0 ? 0 : text.targets[position];
  const distance = target - firstTarget(targets);
  if (distance < MAX_PHRASE_LENGTH) return distance >= 0 && ((nearTargets(targets) >> distance) & 1) === 1;
  return targets > TOO_WIDE && findKey(text.farLinks, farKey(position, target)) >= 0;
}

/** Sorted `packLink` values. */
export function linksOfSentence(text: LinkedText, sentence: number): number[] {
  const { source, target, sourceRanges } = text;
  const links: number[] = [];
  for (let position = target.starts[sentence], to = 0; position < target.starts[sentence + 1]; position++, to++) {
    for (let from = sourceRanges[2 * position]; from <= sourceRanges[2 * position + 1]; from++)
      if (isLinked(text, source.starts[sentence] + from, to)) links.push(packLink(from, to));
  }
  return links.sort((one, other) => one - other);
}

/** Visits the two positions of every link, in the order of the text. */
export function forEachLink(text: LinkedText, visit: (source: number, target: number) => void): void {
  const { source, target, targets, farLinks } = text;
  let far = 0;
  for (let sentence = 0; sentence + 1 < source.starts.length; sentence++) {
    const targetStart = target.starts[sentence];
    for (let position = source.starts[sentence]; position < source.starts[sentence + 1]; position++) {
      for (let near = nearTargets(targets[position]); near !== 0; near &= near - 1)
        visit(position, targetStart + firstTarget(targets[position]) + trailingZeros(near));
      for (; far < farLinks.length && farLinks[far] < farKey(position + 1, 0); far++)
        visit(position, targetStart + (farLinks[far] % UNLINKED));
    }
  }
}

export function markSentences({ words, starts }: Text): Int32Array {
  const marks = sharedArray(Int32Array, 2 * Math.ceil(words.length / 32));
  for (const start of starts) marks[(start >> 5) << 1] |= 1 << (start & 31);
  for (let block = 2; block < marks.length; block += 2)
    marks[block + 1] = marks[block - 1] + countBits(marks[block - 2]);
  return marks;
}

/** The pairs that are short enough to be laid out. */
export function indexedRows(source: Rows, target: Rows): Int32Array {
  const fits = (side: Rows, row: number): boolean => side.starts[row + 1] - side.starts[row] < UNLINKED;
  return Int32Array.from({ length: rowCount(source) }, (_, row) => row).filter(
    (row) => fits(source, row) && fits(target, row),
  );
}

/** Lays out the sentences of the documents that `includes` accepts. */
export function linkText(corpus: AlignedCorpus, includes: (document: number) => boolean): LinkedText {
  const sentences = indexedRows(corpus.source, corpus.target).filter((row) => includes(corpus.documentOfSentence[row]));
  const source = textOf(corpus.source, sentences);
  const target = textOf(corpus.target, sentences);
  const documentOfSentence = sharedArray(Int32Array, sentences.length);
  const targets = sharedArray(Uint16Array, source.words.length);
  const sourceRanges = sharedArray(Uint8Array, 2 * target.words.length);
  for (let at = 0; at < sourceRanges.length; at += 2) sourceRanges[at] = UNLINKED;
  const farLinks: number[] = [];

  sentences.forEach((row, sentence) => {
    documentOfSentence[sentence] = corpus.documentOfSentence[row];
    targets[source.starts[sentence + 1] - 1] = TOO_WIDE;
    for (let at = corpus.links.starts[row]; at < corpus.links.starts[row + 1]; at++) {
      const from = linkSource(corpus.links.values[at]);
      const to = linkTarget(corpus.links.values[at]);
      const position = source.starts[sentence] + from;
      targets[position] ||= to + 1;
      const distance = to - firstTarget(targets[position]);
      targets[position] |= distance < MAX_PHRASE_LENGTH ? 1 << (NEAR_SHIFT + distance) : TOO_WIDE;
      if (distance >= MAX_PHRASE_LENGTH) farLinks.push(farKey(position, to));
      const range = 2 * (target.starts[sentence] + to);
      sourceRanges[range] = Math.min(sourceRanges[range], from);
      sourceRanges[range + 1] = from;
    }
  });
  return {
    source,
    target,
    documentOfSentence,
    sentenceMarks: markSentences(source),
    targets,
    farLinks: sharedCopy(Float64Array.from(farLinks)),
    sourceRanges,
  };
}
