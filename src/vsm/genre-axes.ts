/**
 * The few directions in which the dev documents differ most in their common words. A document's place along them
 * shifts the decoder's weights. Words are spelt out, so the axes outlive any retraining.
 */
export interface GenreAxes {
  words: string[];
  /** For each axis, the pull of each word. */
  loadings: number[][];
  /** For each axis, the pull of an average word. */
  centres: number[];
}

const WORDS = 400;
const AXES = 5;
const DOCUMENTS_PER_AXIS = 8;
/** A short text is drawn to the centre, as if it had this many average words more. */
const PRIOR_WORDS = 20;
const POWER_ITERATIONS = 50;

const dot = (one: number[], other: number[]): number => one.reduce((sum, value, at) => sum + value * other[at], 0);

/** The leading eigenvectors of rowsᵀ·rows, by power iteration: a full decomposition would cost a hundred times more. */
function leadingDirections(rows: number[][], count: number): number[][] {
  const directions: number[][] = [];
  while (directions.length < count) {
    let direction = rows[directions.length];
    for (let iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
      const next = direction.map(() => 0);
      const add = (factor: number, added: number[]): void => {
        for (let at = 0; at < next.length; at++) next[at] += factor * added[at];
      };
      for (const row of rows) add(dot(row, direction), row);
      for (const earlier of directions) add(-dot(earlier, next), earlier);
      const length = Math.sqrt(dot(next, next)) || 1;
      direction = next.map((value) => value / length);
    }
    directions.push(direction);
  }
  return directions;
}

function countWords(tokens: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
  return counts;
}

function rawCoordinates({ words, loadings, centres }: GenreAxes, tokens: string[]): number[] {
  const counts = countWords(tokens);
  const frequencies = words.map((word) => counts.get(word) ?? 0);
  return loadings.map(
    (pulls, axis) => (dot(pulls, frequencies) - centres[axis] * tokens.length) / (tokens.length + PRIOR_WORDS),
  );
}

/** 1, for the shared weights, then a coordinate between -1 and 1 on each axis. */
export function genreContext(axes: GenreAxes | undefined, tokens: string[]): number[] {
  return axes ? [1, ...rawCoordinates(axes, tokens).map(Math.tanh)] : [1];
}

/** Correspondence analysis of documents, given as tokens. Few documents give few axes, or none. */
export function learnGenreAxes(documents: string[][]): GenreAxes {
  const counts = documents.map(countWords);
  const total = documents.reduce((sum, { length }) => sum + length, 0);
  const holders = countWords(counts.flatMap((count) => [...count.keys()]));
  const words = [...holders.keys()]
    .sort((one, other) => (holders.get(other) ?? 0) - (holders.get(one) ?? 0))
    .slice(0, WORDS);
  const shares = words.map((word) => counts.reduce((sum, count) => sum + (count.get(word) ?? 0), 0) / total);
  const residuals = counts.map((count, document) => {
    const { length } = documents[document];
    return words.map(
      (word, at) => ((count.get(word) ?? 0) - shares[at] * length) / Math.sqrt(shares[at] * (length + PRIOR_WORDS)),
    );
  });
  const axes = Math.min(AXES, Math.floor(documents.length / DOCUMENTS_PER_AXIS));
  const pulls = leadingDirections(residuals, axes).map((direction) =>
    direction.map((value, at) => value / Math.sqrt(shares[at])),
  );

  const unscaled = { words, loadings: pulls, centres: pulls.map((pull) => dot(pull, shares)) };
  const places = documents.map((tokens) => rawCoordinates(unscaled, tokens));
  const loadings = pulls.map((pull, axis) => {
    const spread = Math.sqrt(
      places.reduce((sum, place, at) => sum + place[axis] ** 2 * documents[at].length, 0) / total,
    );
    return pull.map((value) => (spread > 0 ? value / spread / 2 : 0));
  });
  return { words, loadings, centres: loadings.map((pull) => dot(pull, shares)) };
}
