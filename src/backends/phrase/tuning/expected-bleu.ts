import { quickExp } from '../../../core/quick-math.js';
import { BLEU_MATCHES, BLEU_ORDER, BLEU_STATISTICS, BLEU_TOTALS } from '../../../quality/metrics/bleu.js';
import { WORD_PENALTY } from '../features/layout.js';
import { minimize, type Objective } from './lbfgs.js';
import type { Pool } from './pool.js';

// How strongly weights are drawn to their prior, chosen by two-fold cross-validation over dev documents.
const SHARED_PULL = 300;
const OFFSET_PULL = 500;
/** Length differs most from task to task, and a few sentences are enough to set it. */
const LENGTH_PULL = 10;
const EVALUATIONS = 40;
const PENALTY_SHARPNESS = 200;
/** A candidate this far below the best has no weight worth counting. */
const NEGLIGIBLE = -9;
const TOLERANCE = 2e-4;

/** A smooth BLEU of expected counts, and its slope in each of them. */
function smoothBleu(totals: Float64Array): { bleu: number; slopes: Float64Array } {
  const [hypothesisLength, referenceLength] = totals;
  const slopes = new Float64Array(BLEU_STATISTICS);
  // The brevity penalty's corner is rounded off by a softplus.
  const shortfall = PENALTY_SHARPNESS * (referenceLength / hypothesisLength - 1);
  let logBleu = -(Math.max(shortfall, 0) + Math.log1p(Math.exp(-Math.abs(shortfall)))) / PENALTY_SHARPNESS;
  slopes[0] = referenceLength / hypothesisLength ** 2 / (1 + Math.exp(-shortfall));
  for (let order = 0; order < BLEU_ORDER; order++) {
    const matches = totals[BLEU_MATCHES + order] + 1;
    const ngrams = totals[BLEU_TOTALS + order] + 1;
    logBleu += Math.log(matches / ngrams) / BLEU_ORDER;
    slopes[BLEU_MATCHES + order] = 1 / (BLEU_ORDER * matches);
    slopes[BLEU_TOTALS + order] = -1 / (BLEU_ORDER * ngrams);
  }
  const bleu = 100 * Math.exp(logBleu);
  return { bleu, slopes: slopes.map((slope) => slope * bleu) };
}

/** Minus the mean expected BLEU of the sets, when candidates are drawn in proportion to exp(score). */
export function expectedLoss(pool: Pool): Objective {
  const { featureCount, scores, lists } = pool;
  const chances = lists.map((list) => new Float64Array(list.size));
  const pull = new Float64Array(featureCount);
  return (parameters) => {
    const totals = pool.emptyTotals();
    lists.forEach((list, index) => {
      const chance = chances[index];
      const top = scores[pool.score(list, parameters)];
      let sum = 0;
      for (let candidate = 0; candidate < list.size; candidate++) {
        chance[candidate] = scores[candidate] - top < NEGLIGIBLE ? 0 : quickExp(scores[candidate] - top);
        sum += chance[candidate];
      }
      for (let candidate = 0; candidate < list.size; candidate++) {
        chance[candidate] /= sum;
        if (chance[candidate] > 0) list.addStatistics(candidate, chance[candidate], totals[list.set]);
      }
    });

    const sets = totals.map(smoothBleu);
    const gradient = new Float64Array(parameters.length);
    lists.forEach((list, index) => {
      const { size, set, context, statistics } = list;
      const chance = chances[index];
      const { slopes } = sets[set];
      let meanGain = 0;
      for (let candidate = 0; candidate < size; candidate++) {
        if (chance[candidate] === 0) continue;
        let gain = 0;
        for (let at = 0; at < BLEU_STATISTICS; at++) gain += slopes[at] * statistics[candidate * BLEU_STATISTICS + at];
        scores[candidate] = gain;
        meanGain += chance[candidate] * gain;
      }
      for (let candidate = 0; candidate < size; candidate++)
        scores[candidate] = chance[candidate] === 0 ? 0 : chance[candidate] * (scores[candidate] - meanGain);
      list.addFeatures(scores, pull.fill(0));
      for (let row = 0; row < context.length; row++) {
        for (let at = 0; at < featureCount; at++)
          gradient[row * featureCount + at] -= (context[row] * pull[at]) / sets.length;
      }
    });
    return { value: -sets.reduce((sum, set) => sum + set.bleu, 0) / sets.length, gradient };
  };
}

/** How much each feature varies among the candidates of a sentence, which evens out the optimiser's steps. */
function featureSpreads({ lists, featureCount }: Pool): Float64Array {
  const squares = new Float64Array(featureCount);
  for (const { features, size } of lists) {
    const other = (size >> 1) * featureCount;
    for (let at = 0; at < featureCount; at++) squares[at] += (features[at] - features[other + at]) ** 2;
  }
  return squares.map((sum) => Math.sqrt(sum / lists.length / 2 + 0.25));
}

/** Maximises expected BLEU (Rosti et al. 2010), drawn towards the prior the more strongly the smaller the dev set. */
export function expectedBleu(pool: Pool, start: Float64Array, prior: Float64Array): Float64Array {
  const { featureCount } = pool;
  const loss = expectedLoss(pool);
  const spreads = featureSpreads(pool);
  const parametersAt = (point: Float64Array): Float64Array =>
    point.map((value, at) => prior[at] + value / spreads[at % featureCount]);
  const objective: Objective = (point) => {
    let { value, gradient } = loss(parametersAt(point));
    gradient = gradient.map((slope, at) => {
      const strength =
        (at === WORD_PENALTY ? LENGTH_PULL : at < featureCount ? SHARED_PULL : OFFSET_PULL) / pool.lists.length;
      value += (strength * point[at] ** 2) / 2;
      return slope / spreads[at % featureCount] + strength * point[at];
    });
    return { value, gradient };
  };
  const first = start.map((value, at) => (value - prior[at]) * spreads[at % featureCount]);
  return parametersAt(minimize(objective, first, EVALUATIONS, TOLERANCE));
}
