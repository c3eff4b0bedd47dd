import { dot } from '../../../core/numbers.js';

const MEMORY = 10;
const SUFFICIENT_DECREASE = 1e-4;
const SMALLEST_STEP = 1e-4;

const plus = (base: Float64Array, factor: number, added: Float64Array): Float64Array =>
  base.map((value, at) => value + factor * added[at]);

export type Objective = (point: Float64Array) => { value: number; gradient: Float64Array };

/** Limited-memory BFGS with backtracking. It stops after `evaluations`, or when a step gains under `tolerance`. */
export function minimize(
  objective: Objective,
  start: Float64Array,
  evaluations: number,
  tolerance: number,
): Float64Array {
  const history: { move: Float64Array; change: Float64Array; curvature: number }[] = [];
  let point = start;
  let here = objective(point);
  for (let left = evaluations; left > 0; ) {
    let direction = here.gradient;
    const shares = history.map(({ move, change, curvature }) => {
      const share = dot(move, direction) / curvature;
      direction = plus(direction, -share, change);
      return share;
    });
    const [latest] = history;
    const scale = latest
      ? latest.curvature / dot(latest.change, latest.change)
      : 0.1 / Math.sqrt(dot(direction, direction));
    if (!Number.isFinite(scale)) break;
    direction = direction.map((value) => value * scale);
    for (let at = history.length - 1; at >= 0; at--) {
      const { move, change, curvature } = history[at];
      direction = plus(direction, shares[at] - dot(change, direction) / curvature, move);
    }

    const slope = dot(here.gradient, direction);
    let step = 1;
    let there = objective(plus(point, -step, direction));
    for (left--; !(there.value <= here.value - SUFFICIENT_DECREASE * step * slope); left--) {
      step /= 3;
      if (step < SMALLEST_STEP) return point;
      there = objective(plus(point, -step, direction));
    }
    const move = direction.map((value) => -step * value);
    const change = plus(there.gradient, -1, here.gradient);
    const curvature = dot(move, change);
    if (curvature > 0) history.unshift({ move, change, curvature });
    history.length = Math.min(history.length, MEMORY);
    point = plus(point, 1, move);
    if (history.length === MEMORY && here.value - there.value < tolerance) break;
    here = there;
  }
  return point;
}
