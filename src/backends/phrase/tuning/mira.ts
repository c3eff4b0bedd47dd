import { Random } from '../../../core/random.js';
import { BLEU_STATISTICS, bleuFromStatistics } from '../../../quality/metrics/bleu.js';
import { type CandidateList, meanBleu, type Pool } from './pool.js';

const EPOCHS = 20;
const LARGEST_STEP = 0.01;
const BACKGROUND_DECAY = 0.99;
const REFERENCE_LENGTH = 1;

const combined = new Float64Array(BLEU_STATISTICS);

/** A candidate's worth: the BLEU of a running pseudo-corpus with it added, in units of reference words. */
function gainOf(list: CandidateList, candidate: number, background: Float64Array): number {
  combined.set(background);
  list.addStatistics(candidate, 1, combined);
  return (bleuFromStatistics(combined) / 100) * combined[REFERENCE_LENGTH];
}

/** Batch MIRA (Cherry and Foster 2012): averaged steps from a feared candidate towards a hoped-for one. */
export function mira(pool: Pool, start: Float64Array, _prior: Float64Array, seed: number): Float64Array {
  const { featureCount, scores } = pool;
  const random = new Random(seed);
  const parameters = start.slice();
  const sum = new Float64Array(start.length);
  const backgrounds = pool.emptyTotals().map((totals) => totals.fill(1));
  const gains = new Float64Array(scores.length);
  const difference = new Float64Array(featureCount);
  let best = { parameters: start, bleu: meanBleu(pool.totals(start)) };

  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    for (const list of random.shuffle([...pool.lists])) {
      const background = backgrounds[list.set];
      const chosen = pool.score(list, parameters);
      let hope = 0;
      let fear = 0;
      for (let candidate = 0; candidate < list.size; candidate++) {
        gains[candidate] = gainOf(list, candidate, background);
        if (scores[candidate] + gains[candidate] > scores[hope] + gains[hope]) hope = candidate;
        if (scores[candidate] - gains[candidate] > scores[fear] - gains[fear]) fear = candidate;
      }
      let squaredLength = 0;
      for (let at = 0; at < featureCount; at++) {
        difference[at] = list.features[hope * featureCount + at] - list.features[fear * featureCount + at];
        squaredLength += difference[at] ** 2;
      }
      const loss = gains[hope] - gains[fear] - (scores[hope] - scores[fear]);
      if (loss > 0 && squaredLength > 0) {
        const step = Math.min(LARGEST_STEP, loss / (squaredLength * Math.hypot(...list.context) ** 2));
        list.context.forEach((coordinate, row) => {
          for (let at = 0; at < featureCount; at++)
            parameters[row * featureCount + at] += step * coordinate * difference[at];
        });
      }
      for (let at = 0; at < BLEU_STATISTICS; at++) background[at] *= BACKGROUND_DECAY;
      list.addStatistics(chosen, 1, background);
      for (let at = 0; at < sum.length; at++) sum[at] += parameters[at];
    }
    const averaged = sum.map((value) => value / (epoch * pool.lists.length));
    const bleu = meanBleu(pool.totals(averaged));
    if (bleu > best.bleu) best = { parameters: averaged, bleu };
  }
  return best.parameters;
}
