import { maxBy } from '../core/collections.js';
import { sum } from '../core/numbers.js';
import type { Random } from '../core/random.js';

export interface Clustering {
  clusterOf: Int32Array;
  /** Each point's squared distance to the centre of its cluster. */
  distances: Float64Array;
}

const RESTARTS = 8;
const MOST_ROUNDS = 30;

function squaredDistance(point: Float32Array, centre: Float32Array): number {
  let squares = 0;
  for (let at = 0; at < point.length; at++) squares += (point[at] - centre[at]) ** 2;
  return squares;
}

/** k-means++: each centre is drawn in proportion to its squared distance from those before. */
function seedCentres(points: readonly Float32Array[], count: number, random: Random): Float32Array[] {
  const centres = [points[random.below(points.length)].slice()];
  const nearest = new Float64Array(points.length).fill(Number.POSITIVE_INFINITY);
  while (centres.length < count) {
    for (const [index, point] of points.entries()) {
      nearest[index] = Math.min(nearest[index], squaredDistance(point, centres[centres.length - 1]));
    }
    let remaining = random.next() * sum(nearest);
    let chosen = 0;
    while (chosen < points.length - 1 && remaining >= nearest[chosen]) remaining -= nearest[chosen++];
    centres.push(points[chosen].slice());
  }
  return centres;
}

function refine(points: readonly Float32Array[], centres: Float32Array[]): Clustering {
  const clusterOf = new Int32Array(points.length).fill(-1);
  const distances = new Float64Array(points.length);
  for (let round = 0, moved = 1; round < MOST_ROUNDS && moved > 0; round++) {
    const sizes = new Int32Array(centres.length);
    moved = 0;
    for (const [index, point] of points.entries()) {
      const before = clusterOf[index];
      distances[index] = Number.POSITIVE_INFINITY;
      for (let cluster = 0; cluster < centres.length; cluster++) {
        const distance = squaredDistance(point, centres[cluster]);
        if (distance >= distances[index]) continue;
        distances[index] = distance;
        clusterOf[index] = cluster;
      }
      sizes[clusterOf[index]]++;
      if (clusterOf[index] !== before) moved++;
    }
    for (const [cluster, centre] of centres.entries()) if (sizes[cluster] > 0) centre.fill(0);
    for (const [index, point] of points.entries()) {
      const [centre, size] = [centres[clusterOf[index]], sizes[clusterOf[index]]];
      for (let at = 0; at < point.length; at++) centre[at] += point[at] / size;
    }
  }
  return { clusterOf, distances };
}

/** The tightest of several runs. A cluster stays empty when there are too few distinct points. */
export function kMeans(points: readonly Float32Array[], clusters: number, random: Random): Clustering {
  const runs = Array.from({ length: RESTARTS }, () => refine(points, seedCentres(points, clusters, random)));
  return maxBy(runs, ({ distances }) => -sum(distances));
}
