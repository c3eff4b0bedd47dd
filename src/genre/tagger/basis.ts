import { dot } from '../../core/numbers.js';

/** A direction this much weaker than before it was made orthogonal is rounding noise. */
const NOISE = 1e-4;

/** Orthonormal directions, by Gram-Schmidt. Both methods change their vector in place. */
export class Basis {
  private readonly directions: Float64Array[] = [];

  /** A vector that adds no direction becomes zero. */
  add(vector: Float64Array): void {
    const before = Math.sqrt(dot(vector, vector));
    this.removeFrom(vector);
    const length = Math.sqrt(dot(vector, vector));
    const scale = length > NOISE * before ? 1 / length : 0;
    for (let at = 0; at < vector.length; at++) vector[at] *= scale;
    this.directions.push(vector);
  }

  /** Takes off a vector its parts along the directions. */
  removeFrom(vector: Float64Array): Float64Array {
    for (const direction of this.directions) {
      const overlap = dot(vector, direction);
      for (let at = 0; at < vector.length; at++) vector[at] -= overlap * direction[at];
    }
    return vector;
  }
}
