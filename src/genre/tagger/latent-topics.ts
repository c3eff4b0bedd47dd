import { sharedArray } from '../../core/arrays.js';
import type { Random } from '../../core/random.js';
import { Basis } from './basis.js';
import type { LatentTopics } from './model.js';
import { addRows, type SparseVector, spreadToRows } from './vectors.js';

const POWER_STEPS = 5;
/** A sample of this many documents shows the main topics. */
const MOST_DOCUMENTS = 2000;

/** Makes the columns of a table orthonormal, in place. */
function orthonormalize(table: Float32Array, width: number): void {
  const basis = new Basis();
  for (let index = 0; index < width; index++) {
    const column = new Float64Array(table.length / width);
    for (let row = 0; row < column.length; row++) column[row] = table[row * width + index];
    basis.add(column);
    for (let row = 0; row < column.length; row++) table[row * width + index] = column[row];
  }
}

export interface LearnedTopics {
  topics: LatentTopics;
  /** For each document that shaped the topics, the part of its projection that comes from matching itself. */
  echoes: Map<SparseVector, Float64Array>;
}

/** A document's match with itself, over what it would have with a stranger. */
function selfMatch({ features, values, start, end }: SparseVector, sums: Float32Array, documents: number): number {
  let match = 0;
  for (let at = start; at < end; at++) {
    if (features[at] < sums.length) match += values[at] * (values[at] - sums[features[at]] / documents);
  }
  return match;
}

/**
 * Latent semantic analysis of the first `features` features, by subspace iteration (Halko, Martinsson and Tropp 2011).
 * The strongest direction is what all documents share, and is left out.
 */
export function learnLatentTopics(
  vectors: readonly SparseVector[],
  features: number,
  dimensions: number,
  random: Random,
): LearnedTopics {
  if (dimensions < 1) return { topics: { dimensions: 0, loadings: new Float32Array(0) }, echoes: new Map() };
  const sample = random.shuffle([...vectors]).slice(0, MOST_DOCUMENTS);
  const width = dimensions + 1;
  const ofDocuments = Float32Array.from({ length: sample.length * width }, (_, at) =>
    at % width === 0 ? 1 : random.next() - 0.5,
  );
  const ofFeatures = new Float32Array(features * width);
  const row = new Float64Array(width);
  for (let step = 1; ; step++) {
    orthonormalize(ofDocuments, width);
    ofFeatures.fill(0);
    for (const [document, vector] of sample.entries()) {
      row.set(ofDocuments.subarray(document * width, (document + 1) * width));
      spreadToRows(vector, row, ofFeatures);
    }
    if (step === POWER_STEPS) break;
    for (const [document, vector] of sample.entries()) {
      addRows(vector, ofFeatures, row.fill(0));
      ofDocuments.set(row, document * width);
    }
  }

  row.fill(0);
  for (let at = 0; at < ofFeatures.length; at++) row[at % width] += ofFeatures[at] ** 2;
  const scales = row.slice(1).map((squares) => (squares > 0 ? 1 / Math.sqrt(squares) : 0));
  const loadings = sharedArray(Float32Array, features * dimensions);
  for (let feature = 0; feature < features; feature++) {
    for (let topic = 0; topic < dimensions; topic++) {
      loadings[feature * dimensions + topic] = ofFeatures[feature * width + 1 + topic] * scales[topic];
    }
  }
  const sums = new Float32Array(features);
  for (const vector of sample) spreadToRows(vector, Float64Array.of(1), sums);
  const echoes = sample.map((vector, document) => {
    const match = selfMatch(vector, sums, sample.length);
    return [vector, scales.map((scale, topic) => match * scale * ofDocuments[document * width + 1 + topic])] as const;
  });
  return { topics: { dimensions, loadings }, echoes: new Map(echoes) };
}
