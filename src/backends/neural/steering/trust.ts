import { Matrix, solve } from 'ml-matrix';
import { dot, mean } from '../../../core/numbers.js';

/** In lines, as if so many had said that no signal matters. */
const RIDGE = 100;

/** A ridge regression from a draft's signals to its quality, in standard deviations. The last weight is the constant. */
export function fitTrust(signals: number[][], qualities: number[]): number[] {
  const rows = new Matrix(signals);
  const centres = rows.mean('column');
  const spreads = rows.standardDeviation('column', { unbiased: false }).map((spread) => (spread > 1e-9 ? spread : 1));
  rows.subRowVector(centres).divRowVector(spreads);
  const centre = mean(qualities);
  const spread = Math.sqrt(mean(qualities.map((quality) => (quality - centre) ** 2))) || 1;
  const targets = Matrix.columnVector(qualities.map((quality) => (quality - centre) / spread));
  const across = rows.transpose();
  const solved = solve(across.mmul(rows).add(Matrix.eye(rows.columns, rows.columns, RIDGE)), across.mmul(targets));
  const weights = solved.to1DArray().map((weight, at) => weight / spreads[at]);
  return [...weights, -dot(weights, centres)];
}
