import { sharedArray } from '../../../core/arrays.js';
import { countIds, countInRows, rankIds } from '../../../core/counting.js';
import { Random } from '../../../core/random.js';
import { type Rows, rowCount } from '../../../core/rows.js';
import { idf } from '../../../core/tf-idf.js';

const MOST_FEATURES = 20_000;
const MOST_ROUNDS = 12;

/** Documents as unit vectors of tf-idf over their commoner words. */
export interface DocumentVectors {
  features: Rows;
  weights: Float32Array;
  dimensions: number;
  /** How much each document pulls on its centre. It grows slowly with length, so short documents get clusters too. */
  masses: Float32Array;
}

/** The rank of each of the `most` commonest words, and -1 for the rest. */
export function rankWords(words: Int32Array, vocabularySize: number, most: number): Int32Array {
  const commonest = rankIds(countIds(words, vocabularySize), 2).slice(0, most);
  const ranks = sharedArray(Int32Array, vocabularySize).fill(-1);
  commonest.forEach((word, rank) => {
    ranks[word] = rank;
  });
  return ranks;
}

/** `documents` has one row of word ids per document. */
export function documentVectors(documents: Rows, vocabularySize: number): DocumentVectors {
  const { values, starts } = documents;
  const count = rowCount(documents);
  const dimensions = Math.min(MOST_FEATURES, vocabularySize);
  const featureOf = rankWords(values, vocabularySize, dimensions);
  const featureRows = { starts, values: values.map((word) => featureOf[word] ?? -1) };
  const { weights: counts, ...features } = countInRows(featureRows, dimensions);
  const weights = new Float32Array(counts.length);
  const rarity = Float64Array.from(countIds(features.values, dimensions), (holders) => 1 + idf(holders, count));
  for (let document = 0; document < count; document++) {
    let squares = 0;
    for (let at = features.starts[document]; at < features.starts[document + 1]; at++) {
      weights[at] = Math.sqrt(counts[at]) * rarity[features.values[at]];
      squares += weights[at] ** 2;
    }
    const norm = Math.sqrt(squares);
    for (let at = features.starts[document]; at < features.starts[document + 1]; at++) weights[at] /= norm;
  }
  const masses = Float32Array.from(
    { length: count },
    (_, document) => (starts[document + 1] - starts[document]) ** 0.25,
  );
  return { features, weights, dimensions, masses };
}

/** Sums each cluster's documents into `centres` (feature by cluster), and returns the squared lengths of the sums. */
function sumCentres(vectors: DocumentVectors, clusterOf: Int32Array, centres: Float32Array): Float64Array {
  const { features, weights, dimensions, masses } = vectors;
  const clusters = centres.length / dimensions;
  centres.fill(0);
  for (let document = 0; document < clusterOf.length; document++) {
    const mass = masses[document];
    for (let at = features.starts[document]; at < features.starts[document + 1]; at++) {
      centres[features.values[at] * clusters + clusterOf[document]] += mass * weights[at];
    }
  }
  const squares = new Float64Array(clusters);
  for (let at = 0; at < centres.length; at++) squares[at % clusters] += centres[at] ** 2;
  return squares;
}

/** Moves each document to the cluster that gains most by it, and returns how many moved. */
function reassign(
  vectors: DocumentVectors,
  clusterOf: Int32Array,
  centres: Float32Array,
  squares: Float64Array,
): number {
  const { weights, masses } = vectors;
  const { values, starts } = vectors.features;
  const clusters = squares.length;
  const products = new Float64Array(clusters);
  let moved = 0;
  for (let document = 0; document < clusterOf.length; document++) {
    if (starts[document] === starts[document + 1]) continue;
    products.fill(0);
    for (let at = starts[document]; at < starts[document + 1]; at++) {
      const row = values[at] * clusters;
      const weight = weights[at];
      for (let cluster = 0; cluster < clusters; cluster++) products[cluster] += weight * centres[row + cluster];
    }
    const mass = masses[document];
    const home = clusterOf[document];
    products[home] -= mass;
    squares[home] = Math.max(0, squares[home] - mass * (2 * products[home] + mass));
    let best = home;
    let bestGain = 0;
    for (let cluster = 0; cluster < clusters; cluster++) {
      const gain = Math.sqrt(squares[cluster] + mass * (2 * products[cluster] + mass)) - Math.sqrt(squares[cluster]);
      if (gain <= bestGain) continue;
      best = cluster;
      bestGain = gain;
    }
    squares[best] += mass * (2 * products[best] + mass);
    if (best === home) continue;
    clusterOf[document] = best;
    moved++;
    for (let at = starts[document]; at < starts[document + 1]; at++) {
      centres[values[at] * clusters + home] -= mass * weights[at];
      centres[values[at] * clusters + best] += mass * weights[at];
    }
  }
  return moved;
}

/** Renumbers the clusters in order of first appearance, so that none is empty. */
function withoutGaps(clusterOf: Int32Array): Int32Array {
  const numbers = new Map([...new Set(clusterOf)].map((cluster, number) => [cluster, number]));
  clusterOf.set(clusterOf.map((cluster) => numbers.get(cluster) as number));
  return clusterOf;
}

/**
 * Spherical k-means that updates the centres after every move (Hartigan's method), which escapes the poor optima
 * that sparse vectors give the batch form.
 */
export function clusterDocuments(vectors: DocumentVectors, clusters: number, seed: number): Int32Array {
  const random = new Random(seed, clusters);
  const clusterOf = sharedArray(Int32Array, vectors.masses.length);
  for (let document = 0; document < clusterOf.length; document++) clusterOf[document] = random.below(clusters);
  if (vectors.dimensions === 0) return clusterOf.fill(0);
  const centres = new Float32Array(vectors.dimensions * clusters);
  const squares = sumCentres(vectors, clusterOf, centres);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (reassign(vectors, clusterOf, centres, squares) <= clusterOf.length / 100) break;
  }
  return withoutGaps(clusterOf);
}
