import { sharedArray } from '../core/arrays.js';
import { linkSource, linkTarget, type Rows, rowCount } from '../core/rows.js';
import { type Text, textOf } from './suffix-array.js';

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
  /** By source position. */
  sentenceAt: Int32Array;
  /** Source position `p` links to the target words `linkedTargets[linkStarts[p] … linkStarts[p + 1])`. */
  linkStarts: Int32Array;
  linkedTargets: Uint8Array;
  /** By target position: the lowest and highest linked source word, or `UNLINKED` and 0. */
  firstSource: Uint8Array;
  lastSource: Uint8Array;
}

/** Lays out the sentences of the documents that `includes` accepts. */
export function linkText(corpus: AlignedCorpus, includes: (document: number) => boolean): LinkedText {
  const fits = (side: Rows, row: number): boolean => side.starts[row + 1] - side.starts[row] < UNLINKED;
  const sentences = Int32Array.from({ length: rowCount(corpus.source) }, (_, row) => row).filter(
    (row) => includes(corpus.documentOfSentence[row]) && fits(corpus.source, row) && fits(corpus.target, row),
  );
  const source = textOf(corpus.source, sentences);
  const target = textOf(corpus.target, sentences);
  const documentOfSentence = sharedArray(Int32Array, sentences.length);
  const sentenceAt = sharedArray(Int32Array, source.words.length);
  const linkStarts = sharedArray(Int32Array, source.words.length + 1);
  const linkedTargets = sharedArray(Uint8Array, corpus.links.values.length);
  const firstSource = sharedArray(Uint8Array, target.words.length).fill(UNLINKED);
  const lastSource = sharedArray(Uint8Array, target.words.length);

  let linkCount = 0;
  sentences.forEach((row, sentence) => {
    documentOfSentence[sentence] = corpus.documentOfSentence[row];
    sentenceAt.fill(sentence, source.starts[sentence], source.starts[sentence + 1]);
    for (let at = corpus.links.starts[row]; at < corpus.links.starts[row + 1]; at++) {
      const from = linkSource(corpus.links.values[at]);
      const to = linkTarget(corpus.links.values[at]);
      const position = target.starts[sentence] + to;
      linkStarts[source.starts[sentence] + from + 1]++;
      linkedTargets[linkCount++] = to;
      firstSource[position] = Math.min(firstSource[position], from);
      lastSource[position] = from;
    }
  });
  for (let position = 1; position < linkStarts.length; position++) linkStarts[position] += linkStarts[position - 1];
  return { source, target, documentOfSentence, sentenceAt, linkStarts, linkedTargets, firstSource, lastSource };
}
