import { sharedArray } from '../../core/arrays.js';
import { countSignals, SIGNAL_NAMES } from '../signals/signals.js';

export const SPACE_NAMES = ['provenance', 'topic', 'genre'] as const;
export type SpaceName = (typeof SPACE_NAMES)[number];

/** A vector for each training document. */
export interface VectorSpace {
  name: SpaceName;
  dimensions: number;
  vectors: Float32Array;
}

export const vectorOf = ({ vectors, dimensions }: VectorSpace, document: number): Float32Array =>
  vectors.subarray(document * dimensions, (document + 1) * dimensions);

/** One dimension per label. An occurrence counts for less in a large subcorpus, or that would claim every pair. */
export function provenanceSpace(labelOf: Int32Array, labels: number, documentWords: Int32Array): VectorSpace {
  const sizes = new Float64Array(labels);
  labelOf.forEach((label, document) => {
    sizes[label] += documentWords[document];
  });
  const vectors = sharedArray(Float32Array, labelOf.length * labels);
  labelOf.forEach((label, document) => {
    vectors[document * labels + label] = 1 / Math.max(sizes[label], 1);
  });
  return { name: 'provenance', dimensions: labels, vectors };
}

const SIGNALS = SIGNAL_NAMES.length;

/** The mean of each signal's rate over the training documents. */
export function meanRates(rates: Float32Array): number[] {
  const means = new Array<number>(SIGNALS).fill(0);
  rates.forEach((rate, at) => {
    means[at % SIGNALS] += (rate * SIGNALS) / rates.length;
  });
  return means;
}

/** Each rate x becomes x / (x + mean) and its complement, so that lacking a signal is a likeness too. */
export function genreVector(rates: ArrayLike<number>, means: number[]): Float32Array {
  const vector = new Float32Array(2 * SIGNALS);
  for (let signal = 0; signal < SIGNALS; signal++) {
    const share = rates[signal] > 0 ? rates[signal] / (rates[signal] + means[signal]) : 0;
    vector[2 * signal] = share / SIGNALS;
    vector[2 * signal + 1] = (1 - share) / SIGNALS;
  }
  return vector;
}

export function signalRates(lines: string[], language: string): number[] {
  const { tokens, counts } = countSignals(lines.join('\n'), language);
  return SIGNAL_NAMES.map((name) => (counts[name] ?? 0) / Math.max(tokens, 1));
}

export function genreSpace(rates: Float32Array): VectorSpace {
  const means = meanRates(rates);
  const vectors = sharedArray(Float32Array, 2 * rates.length);
  for (let at = 0; at < rates.length; at += SIGNALS)
    vectors.set(genreVector(rates.subarray(at, at + SIGNALS), means), 2 * at);
  return { name: 'genre', dimensions: 2 * SIGNALS, vectors };
}
