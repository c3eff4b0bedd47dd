import { countEach } from '../../core/collections.js';
import { countIds, countInRows, transpose } from '../../core/counting.js';
import { dot } from '../../core/numbers.js';
import { type Rows, rowCount } from '../../core/rows.js';
import { idf, tf } from '../../core/tf-idf.js';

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

function toUnitLength(terms: number[]): number[] {
  const length = Math.sqrt(dot(terms, terms));
  return terms.map((term) => term / length);
}

/** `documents` has a row of word ids for each document. */
export function buildWordSpace(documents: Rows, vocabularySize: number): WordSpace {
  const documentCount = rowCount(documents);
  const { values, starts, weights: counts } = countInRows(documents, vocabularySize);
  const holders = countIds(values, vocabularySize);
  const weights = new Float32Array(values.length);
  for (let document = 0; document < documentCount; document++) {
    const terms: number[] = [];
    for (let at = starts[document]; at < starts[document + 1]; at++)
      terms.push(termWeight(counts[at], holders[values[at]], documentCount));
    weights.set(toUnitLength(terms), starts[document]);
  }
  const byWord = transpose({ values, starts, weights }, vocabularySize);
  return { documentCount, starts: byWord.starts, documents: byWord.values, weights: byWord.weights };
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
  const weights = toUnitLength(terms);
  cosines.fill(0);
  for (const [at, word] of [...counts.keys()].entries()) addWord(space, word, weights[at], cosines);
}
