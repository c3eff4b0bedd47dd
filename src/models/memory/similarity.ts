/** A source that is less alike than this is no match. */
export const LEAST_MATCH = 0.6;
/** From here up CAT tools show a match, and the search misses none. */
export const GOOD_MATCH = 0.75;

/** Row `i` has the edit distance from the first `i` words of `one` to each beginning of `other`. */
export function distanceRows<Word>(one: ArrayLike<Word>, other: ArrayLike<Word>): number[][] {
  const rows = [Array.from({ length: other.length + 1 }, (_, at) => at)];
  for (let row = 0; row < one.length; row++) {
    const [above, distances] = [rows[row], [row + 1]];
    for (let at = 0; at < other.length; at++)
      distances.push(Math.min(above[at] + (one[row] === other[at] ? 0 : 1), above[at + 1] + 1, distances[at] + 1));
    rows.push(distances);
  }
  return rows;
}

/** The match value of translation memories: 1 less the word edit distance over the longer length. */
export function similarity<Word>(one: ArrayLike<Word>, other: ArrayLike<Word>): number {
  const longer = Math.max(one.length, other.length, 1);
  return (longer - distanceRows(one, other)[one.length][other.length]) / longer;
}
