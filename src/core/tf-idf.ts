import { withRoom } from './arrays.js';
import { type Rows, RowsBuilder, rowCount } from './rows.js';

/** Sublinear term frequency. */
export const tf = (count: number): number => 1 + Math.log(count);

/** Inverse document frequency of a term that `holders` of the documents have. Callers add their own smoothing. */
export const idf = (holders: number, documents: number): number => Math.log(documents / holders);

export interface TermCounts {
  /** The distinct terms of each document, in order of appearance. */
  terms: Rows;
  /** Parallel to `terms.values`. */
  counts: Float32Array;
  /** By term: how many documents have it. */
  holders: Int32Array;
}

/** `termOf` gives each word's term, below `termCount`, or -1 to leave it out. By default each word is a term. */
export function countTerms(documents: Rows, termCount: number, termOf?: Int32Array): TermCounts {
  const { values, starts } = documents;
  const terms = new RowsBuilder();
  const holders = new Int32Array(termCount);
  const placeOf = new Int32Array(termCount).fill(-1);
  let counts = new Float32Array(0);
  for (let document = 0, used = 0; document < rowCount(documents); document++) {
    const first = used;
    counts = withRoom(counts, used + Math.min(termCount, starts[document + 1] - starts[document]));
    for (let at = starts[document]; at < starts[document + 1]; at++) {
      const term = termOf ? termOf[values[at]] : values[at];
      if (!(term >= 0)) continue;
      if (placeOf[term] < first) {
        placeOf[term] = used++;
        holders[term]++;
        terms.push(term);
      }
      counts[placeOf[term]]++;
    }
    terms.endRow();
  }
  return { terms: terms.finish(), counts, holders };
}
