import { sharedArray } from '../../../core/arrays.js';
import { type Rows, rowCount } from '../../../core/rows.js';
import { rankWords } from './clusters.js';

const MOST_WORDS = 40_000;
/** Few rounds keep the weights of a short text broad. */
const ROUNDS = 8;
/** Words of average text added to every cluster. */
const SMOOTHING_WORDS = 1000;
/** Words of average text added to the document. */
const PRIOR_WORDS = 0.2;

/** A unigram model of the source side of each cluster. */
export interface ClusterProfiles {
  /** Each cluster's share of the source words. */
  shares: Float32Array;
  /** The row of `affinity` for each source word, or -1. */
  rowOfWord: Int32Array;
  /** Word by cluster: its probability in the cluster over its probability anywhere. */
  affinity: Float32Array;
}

export function profileClusters(
  documents: Rows,
  vocabularySize: number,
  clusterOfDocument: Int32Array,
  clusters: number,
): ClusterProfiles {
  const { values, starts } = documents;
  const rows = Math.min(MOST_WORDS, vocabularySize);
  const rowOfWord = rankWords(values, vocabularySize, rows);
  const affinity = sharedArray(Float32Array, rows * clusters);
  const sizes = new Float64Array(clusters);
  for (let document = 0; document < rowCount(documents); document++) {
    const cluster = clusterOfDocument[document];
    sizes[cluster] += starts[document + 1] - starts[document];
    for (let at = starts[document]; at < starts[document + 1]; at++) {
      if (rowOfWord[values[at]] >= 0) affinity[rowOfWord[values[at]] * clusters + cluster]++;
    }
  }
  const shares = sharedArray(Float32Array, clusters);
  // One word each keeps every share above zero.
  shares.set(sizes.map((size) => (size + 1) / (values.length + clusters)));
  const smoothing = SMOOTHING_WORDS / (values.length + clusters);
  for (let row = 0; row < affinity.length; row += clusters) {
    let total = 0;
    for (let cluster = 0; cluster < clusters; cluster++) total += affinity[row + cluster];
    for (let cluster = 0; cluster < clusters && total > 0; cluster++) {
      affinity[row + cluster] = (affinity[row + cluster] / total + smoothing) / (shares[cluster] + smoothing);
    }
  }
  return { shares, rowOfWord, affinity };
}

/** The mixture of clusters that makes the source text likeliest, by EM. */
export function fitClusterWeights(
  { shares, rowOfWord, affinity }: ClusterProfiles,
  source: Int32Array[],
): Float64Array {
  const clusters = shares.length;
  const countOfRow = new Map<number, number>();
  for (const sentence of source) {
    for (const word of sentence) {
      const row = rowOfWord[word];
      if (row >= 0) countOfRow.set(row, (countOfRow.get(row) ?? 0) + 1);
    }
  }
  const rows = Int32Array.from(countOfRow.keys());
  const counts = Int32Array.from(countOfRow.values());
  const weights = Float64Array.from(shares);
  const claims = new Float64Array(clusters);
  for (let round = 0; round < ROUNDS; round++) {
    claims.fill(0);
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      let likelihood = 0;
      for (let cluster = 0; cluster < clusters; cluster++)
        likelihood += weights[cluster] * affinity[row * clusters + cluster];
      const scale = counts[at] / likelihood;
      for (let cluster = 0; cluster < clusters; cluster++)
        claims[cluster] += scale * affinity[row * clusters + cluster];
    }
    let total = 0;
    for (let cluster = 0; cluster < clusters; cluster++) {
      weights[cluster] = weights[cluster] * claims[cluster] + PRIOR_WORDS * shares[cluster];
      total += weights[cluster];
    }
    for (let cluster = 0; cluster < clusters; cluster++) weights[cluster] /= total;
  }
  return weights;
}
