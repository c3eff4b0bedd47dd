import { ngramCount, ReferenceNgrams, type Statistics } from './reference-ngrams.js';

export const BLEU_ORDER = 4;
/** Hypothesis length, reference length, the matches of each order, then the hypothesis n-grams of each order. */
export const BLEU_STATISTICS = 10;
export const BLEU_MATCHES = 2;
export const BLEU_TOTALS = 6;

/** Fills in the statistics that follow from the two lengths alone. */
export function writeBleuLengths(hypothesis: number, reference: number, out: Statistics, at: number): void {
  out[at] = hypothesis;
  out[at + 1] = reference;
  for (let order = 1; order <= BLEU_ORDER; order++) out[at + BLEU_TOTALS + order - 1] = ngramCount(hypothesis, order);
}

/** One segment's references as word ids, ready to score any number of hypotheses without allocating. */
export class BleuReference {
  private readonly ngrams: ReferenceNgrams = new ReferenceNgrams(BLEU_ORDER);

  /** Any two equal ids match, negative ones too. */
  constructor(private references: Int32Array[]) {
    this.ngrams.load(references);
  }

  /** Moves on to another segment, reusing the memory. */
  load(references: Int32Array[]): void {
    this.references = references;
    this.ngrams.load(references);
  }

  /** Overwrites `BLEU_STATISTICS` values from `out[at]` on. */
  statistics(hypothesis: Int32Array, out: Statistics, at: number): void {
    writeBleuLengths(hypothesis.length, this.closestLength(hypothesis.length), out, at);
    this.ngrams.match(hypothesis, out, at + BLEU_MATCHES);
  }

  private closestLength(length: number): number {
    let closest = this.references[0].length;
    for (let index = 1; index < this.references.length; index++) {
      const other = this.references[index].length;
      const nearer = Math.abs(closest - length) - Math.abs(other - length);
      if (nearer > 0 || (nearer === 0 && other < closest)) closest = other;
    }
    return closest;
  }
}

export function brevityPenalty(hypothesisLength: number, referenceLength: number): number {
  return hypothesisLength < referenceLength ? Math.exp(1 - referenceLength / hypothesisLength) : 1;
}

function bleuUpToOrder(statistics: ArrayLike<number>, at: number, orders: number): number {
  if (!(statistics[at + BLEU_MATCHES] > 0)) return 0;
  let product = 1;
  let pseudoCount = 1;
  for (let offset = 0; offset < orders; offset++) {
    const matches = statistics[at + BLEU_MATCHES + offset];
    const total = statistics[at + BLEU_TOTALS + offset];
    if (!(total > 0)) return 0;
    // Smoothing of mteval: the k-th order with no match counts as 1 / 2^k matches.
    if (!(matches > 0)) pseudoCount /= 2;
    product *= (matches > 0 ? matches : pseudoCount) / total;
  }
  const mean = orders === BLEU_ORDER ? Math.sqrt(Math.sqrt(product)) : product ** (1 / orders);
  return 100 * brevityPenalty(statistics[at], statistics[at + 1]) * mean;
}

/** Corpus BLEU from 0 to 100. Counts may be fractional. */
export function bleuFromStatistics(statistics: ArrayLike<number>, at: number = 0): number {
  return bleuUpToOrder(statistics, at, BLEU_ORDER);
}

/** BLEU of one segment, which leaves out the orders that the hypothesis is too short for. */
export function sentenceBleuFromStatistics(statistics: ArrayLike<number>, at: number = 0): number {
  return bleuUpToOrder(statistics, at, Math.min(BLEU_ORDER, statistics[at]));
}
