import { expect, test } from 'vitest';
import { rowsFrom } from '../../../src/core/rows.js';
import { Vocabulary } from '../../../src/core/vocabulary.js';
import { readArpa } from '../../../src/models/language/arpa.js';
import { estimateLanguageModel } from '../../../src/models/language/estimate.js';
import { mixModels, mixturePerplexity, mixtureWeights } from '../../../src/models/language/mix.js';
import { NgramModel } from '../../../src/models/language/ngram-model.js';
import { folderWith } from '../../support/index.js';
import { massAfter, randomSentences, sentenceScore, stateAfterWords } from './support.js';

const texts = [randomSentences(1, 500, 30), randomSentences(2, 500, 30, 20)];
const models = [
  await estimateLanguageModel(rowsFrom(texts[0]), 30, { order: 2 }),
  await estimateLanguageModel(rowsFrom(texts[1]), 60, { order: 4 }),
];
const known = new Set(texts.flat().flatMap((sentence) => [...sentence]));
const dev = rowsFrom([...randomSentences(3, 300, 30), ...randomSentences(4, 100, 30, 20)]);

test('models of different orders and vocabularies mix into a normalised one', () => {
  const mixed = new NgramModel(mixModels(models, [0.3, 0.7]));
  expect(mixed.data.order).toBe(4);
  for (const history of [...texts[0].slice(0, 50), ...texts[1].slice(0, 50), ...randomSentences(5, 50, 60)]) {
    expect(massAfter(mixed, stateAfterWords(mixed, history), known)).toBeCloseTo(1, 5);
  }
});

test('a listed n-gram has the weighted mean of the probabilities', () => {
  const [mixed, first, second] = [mixModels(models, [3, 7]), ...models].map((data) => new NgramModel(data));
  const shared = texts[1].filter((sentence) => sentence.every((word) => word < 30));
  expect(shared.length).toBeGreaterThan(20);
  for (const sentence of shared) {
    const last = (model: NgramModel) =>
      Math.exp(model.score(stateAfterWords(model, sentence.slice(0, -1)), sentence[sentence.length - 1]));
    expect(last(mixed)).toBeCloseTo(0.3 * last(first) + 0.7 * last(second), 5);
  }
});

test('a model mixed with itself is unchanged', () => {
  const mixed = new NgramModel(mixModels([models[1], models[1]], [1, 1]));
  for (const sentence of randomSentences(6, 100, 40, 18)) {
    expect(sentenceScore(mixed, sentence)).toBeCloseTo(sentenceScore(new NgramModel(models[1]), sentence), 3);
  }
});

test('the fitted weights beat every point of the curve and their own surroundings', () => {
  const { weights, perplexity, curve = [] } = mixtureWeights(models, dev);
  expect(weights[0]).toBeGreaterThan(0.6);
  expect(curve).toHaveLength(21);
  for (const point of curve) expect(point.perplexity).toBeGreaterThanOrEqual(perplexity);
  for (const step of [-0.002, 0.002]) {
    expect(mixturePerplexity(models, dev, [weights[0] + step, weights[1] - step])).toBeGreaterThan(perplexity);
  }
});

test('unusable weights and development text are refused', () => {
  expect(() => mixModels(models, [1])).toThrow('2 weights');
  expect(() => mixModels(models, [0, 0])).toThrow('sum above 0');
  expect(() => mixtureWeights(models, rowsFrom([[-1, 99], []]))).toThrow('no word that the models know');
});

test('pruned and unnormalised models mix into a normalised one', async () => {
  const arpa = (...orders: string[][]) =>
    [
      '\\data\\',
      ...orders.map((rows, at) => `ngram ${at + 1}=${rows.length}`),
      ...orders.flatMap((rows, at) => [`\\${at + 1}-grams:`, ...rows]),
      '\\end\\',
    ].join('\n');
  const markers = ['-2 <unk>', '-99 <s> -0.3', '-0.7 </s>'];
  const path = folderWith({
    // The trigrams lack a context and a suffix, and neither model sums to 1.
    pruned: arpa([...markers, '-0.4 a 0.2', '-0.9 b -1'], ['-0.5 <s> a -0.1'], ['-0.6 <s> a b', '-0.8 b b a']),
    other: arpa([...markers, '-0.1 b -0.2', '-0.2 c'], ['-0.5 b c', '-0.6 c </s>']),
  });
  const vocabulary = new Vocabulary();
  const read = [await readArpa(path('pruned'), vocabulary), await readArpa(path('other'), vocabulary)];
  const mixed = new NgramModel(mixModels(read, [0.6, 0.4]));
  const words = [...vocabulary.words().keys()];
  for (const history of [[], ...randomSentences(7, 100, words.length)]) {
    expect(massAfter(mixed, stateAfterWords(mixed, history), words)).toBeCloseTo(1, 4);
  }
});
