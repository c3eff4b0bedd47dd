import { dot, sum, sumBy } from '../../core/numbers.js';

export function bestOf(scores: Float64Array): number {
  let best = 0;
  for (let genre = 1; genre < scores.length; genre++) if (scores[genre] > scores[best]) best = genre;
  return best;
}

/** The softmax of the scores times `sharpness`. */
export function probabilitiesOf(scores: Float64Array, sharpness: number): number[] {
  const top = scores[bestOf(scores)];
  const odds: number[] = [];
  for (const score of scores) odds.push(Math.exp(sharpness * (score - top)));
  const total = sum(odds);
  return odds.map((each) => each / total);
}

const SHARPEST = 40;
const HALVINGS = 20;

/**
 * The sharpness that gives held-out scores the best likelihood (temperature scaling). Targets are smoothed as in
 * Platt 1999, so that a small set with no errors does not yield certainty.
 */
export function fitSharpness(scores: readonly Float64Array[], genreOf: Int32Array): number {
  const doubt = 1 / (scores.length + 2);
  const slopeAt = (sharpness: number): number => {
    let slope = 0;
    for (const [document, row] of scores.entries()) {
      const expected = dot(probabilitiesOf(row, sharpness), row);
      const right = row[genreOf[document]];
      slope += (1 - doubt) * right + (doubt * (sum(row) - right)) / (row.length - 1) - expected;
    }
    return slope;
  };
  let [low, high] = [0, SHARPEST];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (slopeAt(middle) > 0) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

const BINS = 10;

/** The mean gap between confidence and accuracy, over ten bands of confidence (expected calibration error). */
export function calibrationError(judgements: readonly { confidence: number; isRight: boolean }[]): number {
  const gaps = new Float64Array(BINS);
  for (const { confidence, isRight } of judgements) {
    gaps[Math.min(BINS - 1, Math.floor(confidence * BINS))] += confidence - Number(isRight);
  }
  return sumBy(gaps, Math.abs) / judgements.length;
}
