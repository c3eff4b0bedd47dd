import { sharedArray } from '../../core/arrays.js';
import type { Rows } from '../../core/rows.js';

/** Training documents as unit tf-idf vectors, stored by word so that a text meets only the documents it shares words with. */
export interface WordSpace {
  documentCount: number;
  /** The documents that hold word `w` are `documents[starts[w] … starts[w + 1])`. */
  starts: Int32Array;
  documents: Int32Array;
  weights: Float32Array;
}

/** A word in more documents than both of these says little of any, and reading its list would take most of the time. */
const MANY_DOCUMENTS = 10_000;
const LARGE_SHARE = 0.1;

const termWeight = (count: number, holders: number, documents: number): number =>
  (1 + Math.log(count)) * Math.log((documents + 1) / holders);

/** `documents` has a row of word ids for each document. */
export function buildWordSpace(documents: Rows, vocabularySize: number): WordSpace {
  const documentCount = documents.starts.length - 1;
  const counts = new Int32Array(vocabularySize);
  const forEachDocument = (visit: (document: number, words: number[]) => void): void => {
    for (let document = 0; document < documentCount; document++) {
      const words: number[] = [];
      for (let at = documents.starts[document]; at < documents.starts[document + 1]; at++) {
        if (counts[documents.values[at]]++ === 0) words.push(documents.values[at]);
      }
      visit(document, words);
      for (const word of words) counts[word] = 0;
    }
  };

  const starts = sharedArray(Int32Array, vocabularySize + 1);
  forEachDocument((_, words) => {
    for (const word of words) starts[word + 1]++;
  });
  for (let word = 0; word < vocabularySize; word++) starts[word + 1] += starts[word];
  const holders = sharedArray(Int32Array, starts[vocabularySize]);
  const weights = sharedArray(Float32Array, holders.length);
  const next = starts.slice();
  forEachDocument((document, words) => {
    const terms = words.map((word) => termWeight(counts[word], starts[word + 1] - starts[word], documentCount));
    const length = Math.sqrt(terms.reduce((sum, term) => sum + term * term, 0));
    words.forEach((word, at) => {
      holders[next[word]] = document;
      weights[next[word]++] = terms[at] / length;
    });
  });
  return { documentCount, starts, documents: holders, weights };
}

function addWord({ starts, documents, weights }: WordSpace, word: number, term: number, cosines: Float32Array): void {
  const end = starts[word + 1];
  if (end - starts[word] > Math.max(MANY_DOCUMENTS, LARGE_SHARE * cosines.length)) return;
  for (let at = starts[word]; at < end; at++) cosines[documents[at]] += term * weights[at];
}

/** Fills `cosines` with the likeness of a text to each training document. */
export function wordCosines(space: WordSpace, words: Int32Array, cosines: Float32Array): void {
  const { starts, documentCount } = space;
  const counts = new Map<number, number>();
  for (const word of words.filter((word) => word >= 0).sort()) counts.set(word, (counts.get(word) ?? 0) + 1);
  const terms = [...counts].map(([word, count]) => termWeight(count, starts[word + 1] - starts[word], documentCount));
  const length = Math.sqrt(terms.reduce((sum, term) => sum + term * term, 0));
  cosines.fill(0);
  [...counts.keys()].forEach((word, at) => {
    addWord(space, word, terms[at] / length, cosines);
  });
}
