import { Matrix, NIPALS } from 'ml-matrix';
import { commonestFirst, countEach } from '../../core/collections.js';
import { dot, sumBy } from '../../core/numbers.js';
import { type GenreAxes, PRIOR_WORDS, rawCoordinates } from './genre-axes.js';

const WORDS = 400;
const AXES = 5;
const DOCUMENTS_PER_AXIS = 8;

/** One component at a time: a full decomposition would cost far more. Rows that do not vary give fewer. */
function leadingDirections(rows: number[][], count: number): number[][] {
  const directions: number[][] = [];
  for (let rest = new Matrix(rows); directions.length < count && rest.norm() > 1e-6; ) {
    const { w, xResidual } = new NIPALS(rest, { maxIterations: 50 });
    if (!Number.isFinite(w.sum())) break;
    directions.push(w.to1DArray());
    rest = xResidual;
  }
  return directions;
}

/** Correspondence analysis of documents, given as tokens. Few documents give few axes, or none. */
export function learnGenreAxes(documents: string[][]): GenreAxes {
  const counts = documents.map(countEach);
  const total = sumBy(documents, ({ length }) => length);
  const holders = countEach(counts.flatMap((count) => [...count.keys()]));
  const words = commonestFirst(holders).slice(0, WORDS);
  const shares = words.map((word) => sumBy(counts, (count) => count.get(word) ?? 0) / total);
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
    const spread = Math.sqrt(sumBy(places, (place, at) => place[axis] ** 2 * documents[at].length) / total);
    return pull.map((value) => (spread > 0 ? value / spread / 2 : 0));
  });
  return { words, loadings, centres: loadings.map((pull) => dot(pull, shares)) };
}
