import fc from 'fast-check';
import { expect, it } from 'vitest';
import { quickExp, quickLog } from '../../src/core/quick-math.js';

it('agrees with Math.log and Math.exp to twelve digits', () => {
  const property = fc.property(fc.integer({ min: -1e9, max: 1e9 }), (drawn) => {
    const power = drawn / 1e7;
    expect(Math.abs(quickExp(power) / Math.exp(power) - 1)).toBeLessThan(1e-12);
    expect(Math.abs(quickLog(Math.exp(power)) - power)).toBeLessThan(1e-12);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

it.each([0, 1, -1, Number.MIN_VALUE, Number.POSITIVE_INFINITY, Number.NaN])(
  'gives the same logarithm of %d',
  (value) => {
    expect(quickLog(value)).toBe(Math.log(value));
  },
);

it.each([0, Number.NEGATIVE_INFINITY, 1000, Number.NaN])('gives the same exponential of %d', (power) => {
  expect(quickExp(power)).toBe(Math.exp(power));
});
