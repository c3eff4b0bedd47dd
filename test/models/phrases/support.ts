import { packLink, rowsFrom } from '../../../src/core/rows.js';

/** Each `{ source, target, links }` is a document of its own. */
export const alignedOf = (corpus, words) => ({
  source: rowsFrom(corpus.map(({ source }) => source)),
  target: rowsFrom(corpus.map(({ target }) => target)),
  links: rowsFrom(corpus.map(({ links }) => Int32Array.from(links, ([from, to]) => packLink(from, to)).sort())),
  sourceVocabularySize: words,
  targetVocabularySize: words,
  documentOfSentence: Int32Array.from(corpus.keys()),
});
