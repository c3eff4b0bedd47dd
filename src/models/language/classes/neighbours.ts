import { countInRows, transpose, type WeightedRows } from '../../../core/counting.js';
import type { Rows } from '../../../core/rows.js';

/** The distinct words on one side of each word. The id `vocabularySize` stands for the edge of a sentence. */
export interface Neighbours {
  /** A row of neighbours for each word, weighted by their counts. */
  before: WeightedRows;
  after: WeightedRows;
}

/** Every occurrence's follower, grouped by the word it follows. An unknown word acts as an edge. */
function groupFollowers({ values, starts }: Rows, edge: number): Rows {
  const groupStarts = new Int32Array(edge + 3);
  const eachPair = (visit: (word: number, follower: number) => void): void => {
    for (let row = 0; row + 1 < starts.length; row++) {
      let word = edge;
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        const follower = values[at] < 0 ? edge : values[at];
        visit(word, follower);
        word = follower;
      }
      visit(word, edge);
    }
  };
  eachPair((word) => groupStarts[word + 2]++);
  for (let word = 0; word <= edge; word++) groupStarts[word + 2] += groupStarts[word + 1];
  const followers = new Int32Array(groupStarts[edge + 2]);
  eachPair((word, follower) => {
    followers[groupStarts[word + 1]++] = follower;
  });
  return { values: followers, starts: groupStarts.subarray(0, edge + 2) };
}

export function countNeighbours(sentences: Rows, vocabularySize: number): Neighbours {
  const after = countInRows(groupFollowers(sentences, vocabularySize), vocabularySize + 1);
  return { before: transpose(after, vocabularySize + 1), after };
}
