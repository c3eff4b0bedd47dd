import { expect, it } from 'vitest';
import { expectedLoss } from '../../../src/backends/phrase/tuning/expected-bleu.js';
import { minimize } from '../../../src/backends/phrase/tuning/lbfgs.js';
import { searchLine } from '../../../src/backends/phrase/tuning/mert.js';
import { CandidateList, meanBleu, Pool } from '../../../src/backends/phrase/tuning/pool.js';
import { OPTIMIZERS } from '../../../src/backends/phrase/tuning/tune.js';
import { Random } from '../../../src/core/random.js';

/** Candidates whose matches rise with `truth` · features. */
function plantedPool(sentences, truthIn, contextOf = () => [1]) {
  const random = new Random(7);
  const lists = Array.from({ length: sentences }, (_, sentence) => {
    const list = new CandidateList(sentence % 2, contextOf(sentence), 3);
    const features = Float32Array.from({ length: 60 }, () => 4 * random.next() - 2);
    const statistics = Array.from({ length: 20 }, (_, row) => {
      const merit = truthIn(sentence).reduce((sum, weight, at) => sum + weight * features[3 * row + at], 0);
      const length = 19 + random.below(3);
      return [
        length,
        20,
        ...[12, 10, 8, 7].map((matches) => Math.round(matches + merit)),
        length,
        length - 1,
        length - 2,
        length - 3,
      ];
    });
    list.add({ hashes: Int32Array.from(statistics.keys()), features, statistics: Int32Array.from(statistics.flat()) });
    return list;
  });
  return new Pool(lists);
}

it.each(Object.keys(OPTIMIZERS))('%s comes close to the weights that made the data', (name) => {
  const truth = [1, -2, 0];
  const pool = plantedPool(300, () => truth);
  const start = Float64Array.of(0.1, 0.1, 0.1);
  const tuned = OPTIMIZERS[name](pool, start, start, 1);
  expect(meanBleu(pool.totals(start))).toBeLessThan(meanBleu(pool.totals(Float64Array.from(truth))) - 10);
  expect(meanBleu(pool.totals(tuned))).toBeGreaterThan(meanBleu(pool.totals(Float64Array.from(truth))) - 1);
});

it('learns opposite weights for opposite genres', () => {
  const side = (sentence) => (sentence % 2 === 0 ? 1 : -1);
  const pool = plantedPool(
    600,
    (sentence) => [2 * side(sentence), 1, 0],
    (sentence) => [1, side(sentence)],
  );
  const tuned = OPTIMIZERS['expected-bleu'](pool, new Float64Array(6), new Float64Array(6), 1);
  expect(tuned[3]).toBeGreaterThan(5 * Math.abs(tuned[0]));
});

it('finds on a line what a fine grid finds', () => {
  const pool = plantedPool(12, () => [1, -2, 0]);
  const at = (step) => meanBleu(pool.totals(Float64Array.of(1, 0.5 + step, 0.3)));
  const { step, bleu } = searchLine(pool, Float64Array.of(1, 0.5, 0.3), Float64Array.of(0, 1, 0));
  expect(at(step)).toBeCloseTo(bleu, 9);
  expect(bleu).toBeCloseTo(Math.max(...Array.from({ length: 4000 }, (_, point) => at(point / 100 - 20))), 1);
});

it('has the gradient that finite differences give', () => {
  const loss = expectedLoss(
    plantedPool(
      10,
      () => [1, -2, 0],
      (sentence) => [1, sentence / 10],
    ),
  );
  const point = Float64Array.of(0.3, -0.2, 0.1, 0.2, 0, -0.1);
  const slopes = Array.from(
    point,
    (value, at) => (loss(point.with(at, value + 1e-5)).value - loss(point.with(at, value - 1e-5)).value) / 2e-5,
  );
  expect([...loss(point).gradient]).toEqual(slopes.map((slope) => expect.closeTo(slope, 4)));
});

it("minimises Rosenbrock's function", () => {
  const objective = ([x, y]) => ({
    value: (1 - x) ** 2 + 100 * (y - x * x) ** 2,
    gradient: Float64Array.of(-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)),
  });
  expect([...minimize(objective, Float64Array.of(-1.2, 1), 2000, 0)]).toEqual([
    expect.closeTo(1, 4),
    expect.closeTo(1, 4),
  ]);
});
