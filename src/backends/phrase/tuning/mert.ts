import { Random } from '../../../core/random.js';
import { type CandidateList, meanBleu, type Pool } from './pool.js';

const SWEEPS = 2;
const RANDOM_DIRECTIONS = 10;
/** How far to step into an interval that has no end. */
const OPEN_STEP = 0.05;

/** At `step` along a line, a sentence's best candidate changes. */
interface Crossing {
  step: number;
  list: CandidateList;
  from: number;
  to: number;
}

/** Walks the upper envelope of the candidates' lines, and returns the candidate that wins at the far left. */
function traceEnvelope(
  list: CandidateList,
  intercepts: Float64Array,
  slopes: Float64Array,
  crossings: Crossing[],
): number {
  let first = 0;
  for (let other = 1; other < list.size; other++) {
    const isFlatter = slopes[other] < slopes[first];
    if (isFlatter || (slopes[other] === slopes[first] && intercepts[other] > intercepts[first])) first = other;
  }
  for (let from = first; ; ) {
    let to = -1;
    let step = Number.POSITIVE_INFINITY;
    for (let other = 0; other < list.size; other++) {
      if (slopes[other] <= slopes[from]) continue;
      const meeting = (intercepts[from] - intercepts[other]) / (slopes[other] - slopes[from]);
      if (meeting >= step) continue;
      step = meeting;
      to = other;
    }
    if (to < 0) return first;
    crossings.push({ step, list, from, to });
    from = to;
  }
}

/** The step along `direction`, a change of the shared weights, that gives the highest BLEU. */
export function searchLine(
  pool: Pool,
  parameters: Float64Array,
  direction: Float64Array,
): { step: number; bleu: number } {
  const slopes = new Float64Array(pool.scores.length);
  const totals = pool.emptyTotals();
  const crossings: Crossing[] = [];
  for (const list of pool.lists) {
    pool.score(list, parameters);
    list.score(direction, slopes);
    list.addStatistics(traceEnvelope(list, pool.scores, slopes, crossings), 1, totals[list.set]);
  }
  crossings.sort((one, other) => one.step - other.step);
  let best = { step: crossings.length > 0 ? crossings[0].step - OPEN_STEP : 0, bleu: meanBleu(totals) };
  crossings.forEach(({ step, list, from, to }, at) => {
    list.addStatistics(from, -1, totals[list.set]);
    list.addStatistics(to, 1, totals[list.set]);
    const end = crossings[at + 1]?.step ?? step + 2 * OPEN_STEP;
    // Features are single precision, so a narrower interval is rounding error.
    if (end - step < 1e-6) return;
    const bleu = meanBleu(totals);
    if (bleu > best.bleu) best = { step: (step + end) / 2, bleu };
  });
  return best;
}

/** Minimum error rate training (Och 2003) of the shared weights, along each axis and some random directions. */
export function mert(pool: Pool, start: Float64Array, _prior: Float64Array, seed: number): Float64Array {
  const random = new Random(seed);
  const parameters = start.slice();
  let bleu = meanBleu(pool.totals(parameters));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const axis of random.shuffle(Array.from({ length: pool.featureCount + RANDOM_DIRECTIONS }, (_, at) => at))) {
      const direction = new Float64Array(pool.featureCount).map((_, at) =>
        axis < pool.featureCount ? Number(at === axis) : random.next() - 0.5,
      );
      const found = searchLine(pool, parameters, direction);
      if (found.bleu <= bleu) continue;
      bleu = found.bleu;
      for (let at = 0; at < direction.length; at++) parameters[at] += found.step * direction[at];
    }
  }
  return parameters;
}
