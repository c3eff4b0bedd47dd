import { type Checks, checkLists, checkOptions, numberIn, oneOf } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import {
  BLEU_MATCHES,
  BLEU_ORDER,
  BLEU_STATISTICS,
  sentenceBleuFromStatistics,
  writeBleuLengths,
} from '../metrics/bleu.js';
import { CHARACTER_ORDER, chrfFromStatistics, writeChrfLengths } from '../metrics/chrf.js';
import { encodeCharacters, wordEncoder } from '../metrics/tokenizers/encoder.js';
import { TOKENIZERS, type TokenizerName } from '../metrics/tokenizers/rules.js';
import { scannerFor } from '../metrics/tokenizers/tokenize.js';
import { ListOverlap } from './overlap.js';

export interface ChoiceOptions {
  /** The measure of agreement between two candidates. Defaults to `bleu`. */
  metric?: 'bleu' | 'chrf';
  /** How BLEU splits candidates given as text. Defaults to `13a`. */
  tokenizer?: TokenizerName;
  /** The model's log scores, higher being better. With them, agreeing with a likely candidate counts for more. */
  scores?: ArrayLike<number>;
  /** Divides the scores before they become weights. Defaults to 1; towards 0, the model's own best wins. */
  temperature?: number;
  /** Multiplies agreement by length to this power: above 0 favours long candidates. Defaults to 0. */
  lengthExponent?: number;
  /** Chooses only among candidates whose length is within this share of the first one's. */
  lengthTolerance?: number;
}

export const CHOICE_CHECKS: Checks<ChoiceOptions> = {
  metric: oneOf(['bleu', 'chrf']),
  tokenizer: oneOf(Object.keys(TOKENIZERS)),
  temperature: numberIn(1e-6),
  lengthExponent: numberIn(-10, 10),
  lengthTolerance: numberIn(0),
};

/** Sums of the same terms in another order differ by less than this share, and count as a tie. */
const TIE = 1e-12;

const overlap = new ListOverlap();

function weightsOf(count: number, scores: ArrayLike<number> | undefined, temperature: number): Float64Array {
  if (!scores) return new Float64Array(count).fill(1);
  if (scores.length !== count) throw new UsageError(`there are ${scores.length} scores for ${count} candidates`);
  const logs = Float64Array.from(scores);
  const best = logs.reduce((highest, score) => Math.max(highest, score));
  if (Number.isNaN(best)) throw new UsageError('a model score is not a number');
  return logs.map((score) => (score === best ? 1 : Math.exp((score - best) / temperature)));
}

/** The weighted sum of one candidate's sentence scores against every candidate, itself included. */
type Agreement = (length: number, lengths: Int32Array, matches: Int32Array, weights: Float64Array) => number;

const bleuStatistics = new Int32Array(BLEU_STATISTICS);
const bleuAgreement: Agreement = (length, lengths, matches, weights) => {
  writeBleuLengths(length, 0, bleuStatistics, 0);
  let sum = 0;
  for (let other = 0; other < lengths.length; other++) {
    bleuStatistics[1] = lengths[other];
    for (let offset = 0; offset < BLEU_ORDER; offset++) {
      bleuStatistics[BLEU_MATCHES + offset] = matches[offset * lengths.length + other];
    }
    sum += weights[other] * sentenceBleuFromStatistics(bleuStatistics);
  }
  return sum;
};

const chrfStatistics = new Float64Array(3 * CHARACTER_ORDER);
const chrfAgreement: Agreement = (length, lengths, matches, weights) => {
  let sum = 0;
  for (let other = 0; other < lengths.length; other++) {
    writeChrfLengths(length, lengths[other], CHARACTER_ORDER, chrfStatistics, 0);
    for (let offset = 0; offset < CHARACTER_ORDER; offset++) {
      chrfStatistics[offset] = matches[offset * lengths.length + other];
    }
    sum += weights[other] * chrfFromStatistics(chrfStatistics);
  }
  return sum;
};

/**
 * The index of the candidate that agrees most with the rest of its list; the earliest wins a tie.
 * Candidates are texts or token ids. chrF takes ids for characters.
 */
export function chooseCandidate(candidates: readonly (string | Int32Array)[], options: ChoiceOptions = {}): number {
  checkLists({ candidates });
  checkOptions(options, CHOICE_CHECKS);
  const { metric = 'bleu', tokenizer = '13a', scores, temperature = 1, lengthExponent = 0, lengthTolerance } = options;
  if (candidates.length === 0) throw new UsageError('there are no candidates to choose from');
  const weights = weightsOf(candidates.length, scores, temperature);
  const [orders, agreement, encode] =
    metric === 'bleu'
      ? [BLEU_ORDER, bleuAgreement, wordEncoder(scannerFor(tokenizer))]
      : [CHARACTER_ORDER, chrfAgreement, encodeCharacters];
  const encoded = candidates.map((candidate) => (typeof candidate === 'string' ? encode(candidate) : candidate));
  const lengths = Int32Array.from(encoded, ({ length }) => length);
  const matches = new Int32Array(orders * lengths.length);
  overlap.load(encoded, orders);

  let chosen = 0;
  let best = 0;
  for (let candidate = 0; candidate < lengths.length; candidate++) {
    const length = lengths[candidate];
    if (lengthTolerance !== undefined && Math.abs(length - lengths[0]) > lengthTolerance * lengths[0]) continue;
    overlap.matchesOf(candidate, matches);
    const merit = agreement(length, lengths, matches, weights) * Math.max(length, 1) ** lengthExponent;
    if (merit > best * (1 + TIE)) {
      chosen = candidate;
      best = merit;
    }
  }
  return chosen;
}
