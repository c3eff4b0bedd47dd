import { sumBy } from '../../core/numbers.js';
import type { Chain } from './chain.js';
import type { Block, Conditions } from './sample-block.js';

const LEAST_PRIOR = 1e-4;
const MOST_PRIOR = 10;

/** Sums for one step of Minka's fixed point for a Dirichlet-multinomial: new prior = old × numerator / denominator. */
export interface PriorEvidence {
  alphaNumerators: Float64Array;
  alphaDenominator: number;
  betaNumerator: number;
}

/** ψ(prior + count) − ψ(prior), for a whole count. */
export function digammaRise(prior: number, count: number): number {
  const summed = Math.min(count, 6);
  let rise = 0;
  for (let step = 0; step < summed; step++) rise += 1 / (prior + step);
  if (count === summed) return rise;
  const low = prior + summed;
  const high = prior + count;
  return rise + Math.log(high / low) + (1 / low - 1 / high) / 2 + (1 / (low * low) - 1 / (high * high)) / 12;
}

/** The evidence in the documents and the terms of a block's two bands. */
export function gatherEvidence(chain: Chain, block: Block, { alpha, beta }: Conditions): PriorEvidence {
  const { topics, bands, bandStarts, documentCounts, lists, listOfTerm } = chain;
  const alphaSum = alpha.reduce((sum, value) => sum + value);
  const alphaNumerators = new Float64Array(topics);
  let alphaDenominator = 0;
  for (let document = bandStarts[block.documentBand]; document < bandStarts[block.documentBand + 1]; document++) {
    let length = 0;
    for (let topic = 0; topic < topics; topic++) {
      const count = documentCounts[document * topics + topic];
      if (count === 0) continue;
      alphaNumerators[topic] += digammaRise(alpha[topic], count);
      length += count;
    }
    alphaDenominator += digammaRise(alphaSum, length);
  }
  let betaNumerator = 0;
  for (let term = block.termBand; term < listOfTerm.length; term += bands) {
    const list = listOfTerm[term];
    for (let entry = list + 1; entry < lists[list]; entry += 2) betaNumerator += digammaRise(beta, lists[entry + 1]);
  }
  return { alphaNumerators, alphaDenominator, betaNumerator };
}

const bounded = (prior: number): number => Math.min(MOST_PRIOR, Math.max(LEAST_PRIOR, prior));

export function nextAlpha(alpha: Float64Array, evidence: PriorEvidence[]): Float64Array {
  const denominator = sumBy(evidence, (part) => part.alphaDenominator);
  return alpha.map((value, topic) =>
    bounded((value * sumBy(evidence, (part) => part.alphaNumerators[topic])) / denominator),
  );
}

export function nextBeta(beta: number, evidence: PriorEvidence[], totals: Float64Array, termCount: number): number {
  const denominator = termCount * sumBy(totals, (total) => digammaRise(beta * termCount, total));
  return bounded((beta * sumBy(evidence, (part) => part.betaNumerator)) / denominator);
}
