import { InputError, UsageError } from '../../core/errors.js';
import { sum } from '../../core/numbers.js';
import { type Rows, rowCount } from '../../core/rows.js';
import {
  END,
  FIRST_WORD,
  indexChildren,
  type NgramData,
  ngramsByOrder,
  ROOT,
  symbolOf,
  UNKNOWN,
} from './ngram-data.js';
import { NgramModel } from './ngram-model.js';
import { withProbabilities } from './normalise.js';
import { unionOf } from './union.js';

const MOST_ROUNDS = 1000;
const SETTLED = 1e-6;
const CURVE_STEPS = 20;

export interface MixtureFit {
  weights: number[];
  /** Of the development text, leaving out words that no model knows. */
  perplexity: number;
  /** For two models: the perplexity as the weight of the first goes from 0 to 1. */
  curve?: { weight: number; perplexity: number }[];
}

/** A model over a wider vocabulary. The words it lacks share its probability of an unknown word, so the sum stays 1. */
class WidenedModel {
  readonly model: NgramModel;
  private readonly logShare: number;

  constructor(data: NgramData, symbols: number) {
    this.model = new NgramModel(data);
    this.logShare = -Math.log(1 + symbols - ngramsByOrder(data)[0]);
  }

  probability(state: number, symbol: number): number {
    const own = symbol < FIRST_WORD ? symbol : symbolOf(this.model.data, symbol - FIRST_WORD);
    return Math.exp(this.model.scoreSymbol(state, own) + (own === UNKNOWN ? this.logShare : 0));
  }
}

/** The models over all their words, and for each symbol whether any of them knows it. */
function widen(models: NgramData[]): { widened: WidenedModel[]; isKnown: Uint8Array } {
  const isKnown = new Uint8Array(Math.max(...models.map(({ orderStarts }) => orderStarts[2])));
  for (const { orderStarts, logProbability } of models) {
    for (let symbol = UNKNOWN; symbol < orderStarts[2]; symbol++)
      if (!Number.isNaN(logProbability[symbol])) isKnown[symbol] = 1;
  }
  const symbols = sum(isKnown);
  return { widened: models.map((data) => new WidenedModel(data, symbols)), isKnown };
}

/** Token by model, for the tokens that some model knows. */
function tokenProbabilities(models: NgramData[], dev: Rows): Float64Array {
  const { widened, isKnown } = widen(models);
  const probabilities = new Float64Array((dev.values.length + rowCount(dev)) * models.length);
  let used = 0;
  for (let sentence = 0; sentence < rowCount(dev); sentence++) {
    const states = widened.map(({ model }) => model.beginState);
    const end = dev.starts[sentence + 1];
    for (let at = dev.starts[sentence]; at <= end; at++) {
      const symbol = at === end ? END : dev.values[at] < 0 ? UNKNOWN : dev.values[at] + FIRST_WORD;
      for (let index = 0; index < widened.length; index++) {
        const probability = widened[index].probability(states[index], symbol);
        states[index] = widened[index].model.nextState;
        if (symbol !== UNKNOWN && isKnown[symbol]) probabilities[used++] = Math.max(probability, Number.MIN_VALUE);
      }
    }
  }
  if (used <= rowCount(dev) * models.length)
    throw new InputError('the development text has no word that the models know');
  return probabilities.subarray(0, used);
}

function blend(probabilities: Float64Array, at: number, weights: number[]): number {
  let mixed = 0;
  for (let model = 0; model < weights.length; model++) mixed += weights[model] * probabilities[at + model];
  return Math.max(mixed, Number.MIN_VALUE);
}

function perplexityOf(probabilities: Float64Array, weights: number[]): number {
  let total = 0;
  for (let at = 0; at < probabilities.length; at += weights.length)
    total += Math.log(blend(probabilities, at, weights));
  return Math.exp((-total * weights.length) / probabilities.length);
}

function improveWeights(probabilities: Float64Array, weights: number[]): number[] {
  const claims = new Float64Array(weights.length);
  for (let at = 0; at < probabilities.length; at += weights.length) {
    const mixed = blend(probabilities, at, weights);
    for (let model = 0; model < weights.length; model++)
      claims[model] += (weights[model] * probabilities[at + model]) / mixed;
  }
  const total = sum(claims);
  return Array.from(claims, (claim) => claim / total);
}

/** The weights that give `dev` the lowest perplexity, by EM. The models and `dev` share one numbering of words. */
export function mixtureWeights(models: NgramData[], dev: Rows): MixtureFit {
  const probabilities = tokenProbabilities(models, dev);
  let weights = models.map(() => 1 / models.length);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = weights;
    weights = improveWeights(probabilities, before);
    if (weights.every((weight, model) => Math.abs(weight - before[model]) < SETTLED)) break;
  }
  const fit = { weights, perplexity: perplexityOf(probabilities, weights) };
  if (models.length !== 2) return fit;
  const curve = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => step / CURVE_STEPS).map((weight) => ({
    weight,
    perplexity: perplexityOf(probabilities, [weight, 1 - weight]),
  }));
  return { ...fit, curve };
}

/** The perplexity of `dev` under given weights, leaving out words that no model knows. */
export function mixturePerplexity(models: NgramData[], dev: Rows, weights: number[]): number {
  return perplexityOf(tokenProbabilities(models, dev), weights);
}

/** `weights` scaled to sum to 1. */
export function checkedWeights(weights: number[], models: number): number[] {
  const total = sum(weights);
  if (weights.length !== models) throw new UsageError(`${models} models need ${models} weights, not ${weights.length}`);
  if (!(total > 0 && Number.isFinite(total))) throw new UsageError('the weights must have a finite sum above 0');
  return weights.map((weight) => weight / total);
}

/** One normalised model, in which each n-gram of any of `models` has the weighted mean of their probabilities. */
export function mixModels(models: NgramData[], weights: number[]): NgramData {
  const shares = checkedWeights(weights, models.length);
  const { widened, isKnown } = widen(models);
  const union = unionOf(models);
  const contexts = union.orderStarts[union.order];
  // Each model's state after each context of the union.
  const states = models.map(() => new Int32Array(contexts));
  return withProbabilities({ ...union, childIndex: indexChildren(union) }, (context, ngram) => {
    if (context === ROOT && !isKnown[ngram]) return Number.NaN;
    let probability = 0;
    for (let index = 0; index < widened.length; index++) {
      probability += shares[index] * widened[index].probability(states[index][context], union.lastSymbol[ngram]);
      if (ngram < contexts) states[index][ngram] = widened[index].model.nextState;
    }
    return Math.log(probability);
  });
}
