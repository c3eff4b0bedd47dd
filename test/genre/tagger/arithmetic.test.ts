import fc from 'fast-check';
import { Matrix, solve } from 'ml-matrix';
import { expect, it } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { splitFileNames } from '../../../src/genre/curation/split.js';
import { kMeans } from '../../../src/genre/k-means.js';
import { calibrationError, fitSharpness } from '../../../src/genre/tagger/calibration.js';
import { fitLinear } from '../../../src/genre/tagger/linear.js';
import { Reservoir } from '../../../src/genre/tagger/reservoir.js';
import { validate } from '../../../src/genre/tagger/validation.js';
import { addRows, spreadToRows } from '../../../src/genre/tagger/vectors.js';

const vectorOf = (values: number[], features = values.map((_, index) => index)) => ({
  features: Int32Array.from(features),
  values: Float32Array.from(values),
  start: 0,
  end: values.length,
});

it('multiplies a sparse vector by a table as a plain loop does', () => {
  const entry = fc.tuple(fc.nat(11), fc.integer({ min: -9, max: 9 }));
  const property = fc.property(fc.array(entry, { maxLength: 30 }), (entries) => {
    const table = Float32Array.from({ length: 8 * 3 }, (_, at) => at - 5);
    const sums = new Float64Array(3);
    addRows(
      vectorOf(
        entries.map(([, value]) => value),
        entries.map(([feature]) => feature),
      ),
      table,
      sums,
    );
    const expected = [0, 1, 2].map((column) =>
      entries.reduce((sum, [row, value]) => sum + value * (table[row * 3 + column] ?? 0), 0),
    );
    expect([...sums]).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

it('spreads amounts over the rows of a table as a plain loop does', () => {
  const entry = fc.tuple(fc.nat(11), fc.integer({ min: -9, max: 9 }));
  const property = fc.property(fc.array(entry, { maxLength: 30 }), (entries) => {
    const [table, expected] = [new Float32Array(8 * 2), new Float32Array(8 * 2)];
    const [rows, values] = [0, 1].map((part) => entries.map((pair) => pair[part]));
    spreadToRows(vectorOf(values, rows), Float64Array.of(2, 3), table);
    for (const [row, value] of entries) for (const column of [0, 1]) expected[row * 2 + column] += value * (2 + column);
    expect(table).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

it('finds the ridge solution when every example is inside the margin', () => {
  const rows = [
    [1, 0.4, 0.3],
    [0.8, 0.6, 0.2],
    [0.3, 1, 0.6],
    [0.4, 0.7, 0.9],
  ];
  const examples = rows.map((row, index) => ({
    sparse: vectorOf(row),
    dense: vectorOf([]),
    genre: index >> 1,
    cost: 0.3,
  }));
  const data = new Matrix(rows);
  const normal = data.transpose().mmul(data).add(Matrix.eye(3).div(0.3));
  const exact = solve(
    normal,
    data.transpose().mmul(
      new Matrix([
        [1, 0],
        [1, 0],
        [0, 1],
        [0, 1],
      ]),
    ),
  ).to1DArray();
  const { sparse } = fitLinear(examples, 3, 2, new Random(1));
  for (const [at, weight] of exact.entries()) expect(sparse[at]).toBeCloseTo(weight, 2);
});

it('recovers the sharpness that labels were drawn with', () => {
  const random = new Random(1);
  const scores = Array.from({ length: 4000 }, () => Float64Array.of(random.next(), random.next()));
  const labels = Int32Array.from(scores, ([first, second]) =>
    Number(random.next() < 1 / (1 + Math.exp(5 * (first - second)))),
  );
  expect(Math.abs(fitSharpness(scores, labels) - 5)).toBeLessThan(0.4);
});

it('measures the gap between confidence and accuracy', () => {
  expect(calibrationError([true, true, false, false].map((isRight) => ({ confidence: 0.9, isRight })))).toBeCloseTo(
    0.4,
  );
});

it('counts a confusion table, with precision and recall', () => {
  const result = validate(
    [...'aaab'],
    [...'aabb'].map((genre) => ({ genre, confidence: 1 })),
  );
  expect(result).toMatchObject({
    accuracy: 0.75,
    confusion: [
      [2, 1],
      [0, 1],
    ],
  });
  expect(result.genres[1]).toEqual({ genre: 'b', documents: 1, precision: 0.5, recall: 1, f1: 2 / 3 });
});

it('separates clear clusters', () => {
  const { clusterOf } = kMeans(
    [0, 1, 50, 51, 100, 101].map((x) => Float32Array.of(x)),
    3,
    new Random(1),
  );
  expect([clusterOf[0], clusterOf[2], clusterOf[4]]).toEqual([clusterOf[1], clusterOf[3], clusterOf[5]]);
  expect(new Set(clusterOf).size).toBe(3);
});

it('samples evenly from a long stream', () => {
  const reservoir = new Reservoir<number>(500, 1);
  for (let item = 0; item < 20_000; item++) reservoir.offer(() => item);
  expect(reservoir.items).toHaveLength(500);
  expect(Math.abs(reservoir.items.filter((item) => item < 10_000).length - 250)).toBeLessThan(40);
});

it('gives any genres distinct file names that stay in the folder', () => {
  const genre = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('../x', 'x', 'X', 'x-2', 'CON', '..', 'é'.repeat(300)),
  );
  const property = fc.property(fc.uniqueArray(genre), (genres) => {
    const names = [...splitFileNames(genres).values()];
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(genres.length);
    for (const name of names) {
      expect(name).toMatch(/^(?!con\.)[^./\\:\0]+\.jsonl$/);
      expect(Buffer.byteLength(name)).toBeLessThan(230);
    }
  });
  fc.assert(property, { seed: 1 });
});
