import { expect, it } from 'vitest';
import {
  initialParameters,
  nameParameters,
  scoresOf,
  storedParameters,
} from '../../../src/backends/phrase/parameters.js';

// The models are empty, so a scorer that was built would throw.
const models = {
  tables: [{ index: {}, affinity: {} }],
  languageModels: [{ ngrams: {}, mixture: {} }],
  shape: { tables: [{ name: 'TranslationModel0', size: 15 }], languageModels: [{ name: 'LM0', size: 2 }] },
  genreAxes: { loadings: [[]] },
};
const counting = Float64Array.from({ length: 54 }, (_, at) => at + 1);

it('names each weight and gives its initial value without building a scorer', () => {
  const names = scoresOf(models).map(([name]) => name);
  expect(names.slice(-4)).toEqual(['changed number', 'dropped word', 'language model', 'adapted language model']);
  expect(initialParameters(models)[names.indexOf('changed term')]).toBe(-1);
  expect(nameParameters(models, initialParameters(models)).GenreAxis0).toEqual(new Array(27).fill(0));
});

it('reads back the weights that it stores', () => {
  expect(storedParameters(models, nameParameters(models, counting))).toEqual(counting);
});

it('gives 0 to a feature that is newer than the stored weights, on every genre axis', () => {
  const stored = nameParameters(models, counting);
  stored.TranslationModel0.pop();
  stored.GenreAxis0.splice(24, 1);
  expect(storedParameters(models, stored)).toEqual(counting.with(24, 0).with(27 + 24, 0));
});

it('refuses more weights than there are features', () => {
  expect(() => storedParameters(models, { ...nameParameters(models, counting), LM0: [1, 2, 3] })).toThrow(
    'LM0 needs 2',
  );
});
