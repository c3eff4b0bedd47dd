import { type Rows, RowsBuilder } from '../../../core/rows.js';

/** The distinct words on one side of each word. The id `vocabularySize` stands for the edge of a sentence. */
export interface Neighbours {
  /** A row for each word, of (neighbour, count) pairs. */
  before: Rows;
  after: Rows;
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

function countDistinct({ values, starts }: Rows): Rows {
  const counts = new Int32Array(starts.length);
  const rows = new RowsBuilder();
  for (let row = 0; row + 1 < starts.length; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++) counts[values[at]]++;
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      if (counts[values[at]] === 0) continue;
      rows.push(values[at]);
      rows.push(counts[values[at]]);
      counts[values[at]] = 0;
    }
    rows.endRow();
  }
  return rows.finish();
}

function transpose({ values, starts }: Rows): Rows {
  const turnedStarts = new Int32Array(starts.length + 1);
  for (let at = 0; at < values.length; at += 2) turnedStarts[values[at] + 2] += 2;
  for (let row = 2; row < turnedStarts.length; row++) turnedStarts[row] += turnedStarts[row - 1];
  const turned = new Int32Array(values.length);
  for (let row = 0; row + 1 < starts.length; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at += 2) {
      const place = turnedStarts[values[at] + 1];
      turnedStarts[values[at] + 1] += 2;
      turned[place] = row;
      turned[place + 1] = values[at + 1];
    }
  }
  return { values: turned, starts: turnedStarts.subarray(0, starts.length) };
}

export function countNeighbours(sentences: Rows, vocabularySize: number): Neighbours {
  const after = countDistinct(groupFollowers(sentences, vocabularySize));
  return { before: transpose(after), after };
}
