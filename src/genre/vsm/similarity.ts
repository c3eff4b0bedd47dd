export type Similarity = (one: Float32Array, other: Float32Array) => number;

function bhattacharyya(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += Math.sqrt(one[at] * other[at]);
  return sum;
}

function cosine(one: Float32Array, other: Float32Array): number {
  let product = 0;
  let oneSquared = 0;
  let otherSquared = 0;
  for (let at = 0; at < one.length; at++) {
    product += one[at] * other[at];
    oneSquared += one[at] ** 2;
    otherSquared += other[at] ** 2;
  }
  return product / Math.sqrt(oneSquared * otherSquared);
}

/** One minus the divergence in bits. */
function jensenShannon(one: Float32Array, other: Float32Array): number {
  let divergence = 0;
  for (let at = 0; at < one.length; at++) {
    const mean = (one[at] + other[at]) / 2;
    if (one[at] > 0) divergence += (one[at] * Math.log2(one[at] / mean)) / 2;
    if (other[at] > 0) divergence += (other[at] * Math.log2(other[at] / mean)) / 2;
  }
  return 1 - divergence;
}

/** Each takes two distributions and gives 1 for equal ones, 0 for those that share nothing. */
export const SIMILARITIES = { bhattacharyya, cosine, 'jensen-shannon': jensenShannon } satisfies Record<
  string,
  Similarity
>;
export type SimilarityName = keyof typeof SIMILARITIES;

const SMOOTHING = 0.01;

/** Scales a vector to sum to one, in place, and spreads a little of that evenly so that no similarity is zero. */
export function toDistribution(vector: Float32Array): Float32Array {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) sum += vector[at];
  if (sum === 0) return vector.fill(1 / vector.length);
  for (let at = 0; at < vector.length; at++)
    vector[at] = ((1 - SMOOTHING) * vector[at]) / sum + SMOOTHING / vector.length;
  return vector;
}
