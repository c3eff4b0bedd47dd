/** Relative positions in a sentence are counted in this many steps. */
export const POSITION_STEPS = 256;
const TENSION = 4;

function diagonalWeights(): Float64Array {
  // The mean of exp(-TENSION × distance) over the unit square.
  const mean = (2 * (TENSION - 1 + Math.exp(-TENSION))) / TENSION ** 2;
  return Float64Array.from(
    { length: 2 * POSITION_STEPS + 1 },
    (_, index) => Math.exp((-TENSION * Math.abs(index - POSITION_STEPS)) / POSITION_STEPS) / mean,
  );
}

/** The prior for a link (Dyer et al. 2013), by `POSITION_STEPS` + the difference of relative positions. Its mean is 1. */
export const DIAGONAL = diagonalWeights();

export const relativePosition = (position: number, length: number): number =>
  (((position + 0.5) * POSITION_STEPS) / length) | 0;
