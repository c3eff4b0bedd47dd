import { groupBy } from '../../core/collections.js';
import { sum, sumBy } from '../../core/numbers.js';
import type { DocumentMark } from '../../formats/types.js';
import type { ConsistencyMeasures, ConsistencyScores } from './types.js';

const WHOLE_TEXT: DocumentMark = { id: 'text' };
const NO_GENRE = '(none)';

export interface DocumentLines extends DocumentMark {
  /** Counted from 0. */
  lines: number[];
}

/** Lines with the same mark are one document, wherever they stand. */
export function documentsOf(lineCount: number, marks?: readonly DocumentMark[]): DocumentLines[] {
  const markOf = (line: number): DocumentMark => marks?.[line] ?? WHOLE_TEXT;
  const groups = groupBy(Array(lineCount).keys(), (line) => `${markOf(line).genre ?? ''}\t${markOf(line).id}`);
  return [...groups.values()].map((lines) => ({ ...markOf(lines[0]), lines }));
}

/** `items` holds, for each item, how often each of its renderings occurs. Items that occur once are ignored. */
export function scoreItems(items: Iterable<readonly number[]>): ConsistencyScores {
  let [repeated, uniform, occurrences, concentration, pairs, equalPairs] = [0, 0, 0, 0, 0, 0];
  for (const counts of items) {
    const total = sum(counts);
    if (total < 2) continue;
    const squares = sumBy(counts, (count) => count * count);
    repeated++;
    if (counts.length === 1) uniform++;
    occurrences += total;
    concentration += squares / total;
    pairs += total * total - total;
    equalPairs += squares - total;
  }
  if (repeated === 0) return { consistency: null, hhi: null, ltcr: null, items: 0 };
  return {
    consistency: uniform / repeated,
    hhi: concentration / occurrences,
    ltcr: equalPairs / pairs,
    items: repeated,
  };
}

/** The scores of the whole, of each genre and of each document, given the items of each document. */
export function measuresOf(documents: DocumentLines[], items: number[][][]): ConsistencyMeasures {
  const hasGenres = documents.some(({ genre }) => genre !== undefined);
  const genres = groupBy(hasGenres ? documents.keys() : [], (index) => documents[index].genre ?? NO_GENRE);
  return {
    ...scoreItems(items.flat()),
    genres: [...genres].map(([name, members]) => ({ name, ...scoreItems(members.flatMap((index) => items[index])) })),
    documents: documents.map(({ id, genre }, index) => ({ name: id, genre, ...scoreItems(items[index]) })),
  };
}
