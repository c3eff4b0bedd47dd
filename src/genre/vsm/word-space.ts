import { sharedArray } from '../../core/arrays.js';
import { countEach } from '../../core/collections.js';
import { dot } from '../../core/numbers.js';
import { type Rows, rowCount, startsOf } from '../../core/rows.js';
import { countTerms, idf, tf } from '../../core/tf-idf.js';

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
  tf(count) * idf(holders, documents + 1);

/** `documents` has a row of word ids for each document. */
export function buildWordSpace(documents: Rows, vocabularySize: number): WordSpace {
  const documentCount = rowCount(documents);
  const { terms, counts, holders } = countTerms(documents, vocabularySize);
  const starts = startsOf(holders);
  const space = {
    documentCount,
    starts,
    documents: sharedArray(Int32Array, terms.values.length),
    weights: sharedArray(Float32Array, terms.values.length),
  };
  const next = starts.slice();
  for (let document = 0; document < documentCount; document++) {
    const [first, end] = [terms.starts[document], terms.starts[document + 1]];
    const weights: number[] = [];
    for (let at = first; at < end; at++) weights.push(termWeight(counts[at], holders[terms.values[at]], documentCount));
    const length = Math.sqrt(dot(weights, weights));
    for (let at = first; at < end; at++) {
      const place = next[terms.values[at]]++;
      space.documents[place] = document;
      space.weights[place] = weights[at - first] / length;
    }
  }
  return space;
}

function addWord({ starts, documents, weights }: WordSpace, word: number, term: number, cosines: Float32Array): void {
  const end = starts[word + 1];
  if (end - starts[word] > Math.max(MANY_DOCUMENTS, LARGE_SHARE * cosines.length)) return;
  for (let at = starts[word]; at < end; at++) cosines[documents[at]] += term * weights[at];
}

/** Fills `cosines` with the likeness of a text to each training document. */
export function wordCosines(space: WordSpace, words: Int32Array, cosines: Float32Array): void {
  const { starts, documentCount } = space;
  const counts = countEach(words.filter((word) => word >= 0).sort());
  const terms = [...counts].map(([word, count]) => termWeight(count, starts[word + 1] - starts[word], documentCount));
  const length = Math.sqrt(dot(terms, terms));
  cosines.fill(0);
  [...counts.keys()].forEach((word, at) => {
    addWord(space, word, terms[at] / length, cosines);
  });
}
