import { expect, test } from 'vitest';
import { encodeModel } from '../../../src/core/model-file.js';
import { rowsFrom } from '../../../src/core/rows.js';
import {
  buildDocumentMixture,
  DOCUMENT_MIXTURE_FORMAT,
  DocumentMixture,
} from '../../../src/models/language/document-mixture.js';
import { estimateLanguageModel } from '../../../src/models/language/estimate.js';
import type { LanguageModel } from '../../../src/models/language/language-model.js';
import { NgramModel } from '../../../src/models/language/ngram-model.js';
import { massAfter, randomSentences, sentenceScore, stateAfterWords } from './support.js';

// Documents of 20 sentences alternate between two kinds, whose words overlap. A source word is its target word + 7.
const documentOf = (seed: number) => randomSentences(seed, 20, 40, (seed % 2) * 25);
const sourceOf = (sentences: Int32Array[]) => sentences.map((sentence) => sentence.map((word) => word + 7));
const training = Array.from({ length: 110 }, (_, seed) => documentOf(seed)).flat();
const monolingual = randomSentences(500, 200, 80);
const known = new Set([...training, ...monolingual].flatMap((sentence) => [...sentence]));

async function build(target: Int32Array[], order = 5, learnt = target) {
  const background = await estimateLanguageModel(rowsFrom([...learnt, ...monolingual]), 90, { order });
  const data = await buildDocumentMixture({
    source: rowsFrom(sourceOf(target)),
    target: rowsFrom(target),
    sourceVocabularySize: 80,
    documentOfSentence: Int32Array.from(target, (_, sentence) => Math.floor(sentence / 20)),
    background,
  });
  return { data, background: new NgramModel(background), mixture: new DocumentMixture(data, background) };
}

const { data, background, mixture } = await build(training);
const total = (model: LanguageModel, sentences: Int32Array[]) =>
  sentences.reduce((sum, words) => sum + sentenceScore(model, words), 0);

test('the clusters are the two kinds of document, and a new document finds its own', () => {
  expect([...data.clusterOfDocument]).toEqual(Array.from({ length: 110 }, (_, document) => document % 2));
  for (const seed of [200, 201])
    expect(mixture.clusterWeights(sourceOf(documentOf(seed)))[seed % 2]).toBeGreaterThan(0.9);
});

test('a new document is likelier under its own model than under the background, and less so under the other kind', () => {
  const document = Array.from({ length: 10 }, (_, at) => documentOf(200 + 2 * at)).flat();
  expect(total(mixture.forDocument(sourceOf(document)), document)).toBeGreaterThan(total(background, document));
  expect(total(mixture.forDocument(sourceOf(documentOf(201))), document)).toBeLessThan(total(background, document));
});

test("a training sentence's translation is far likelier under the sentence's model than under its document's", () => {
  const document = documentOf(0);
  const weights = mixture.clusterWeights(sourceOf(document));
  const own = document.reduce(
    (sum, words) => sum + sentenceScore(mixture.forSentence(sourceOf([words])[0], weights), words),
    0,
  );
  expect(own).toBeGreaterThan(total(mixture.forDocument(sourceOf(document)), document) + document.length);
});

test.each([1, 2, 4, 5, 7])('at order %i the adapted and baked models are normalised', async (order) => {
  const built = await build(training, order);
  const source = sourceOf([...documentOf(200), ...documentOf(1).slice(0, 9)]);
  const models = [
    built.mixture.forDocument(source),
    built.mixture.forDocument(source.slice(-1)),
    new NgramModel(built.mixture.bake(source)),
  ];
  for (const model of models) {
    for (const history of [[], [-1], ...documentOf(1), ...documentOf(200), ...monolingual.slice(0, 10)]) {
      expect(massAfter(model, stateAfterWords(model, history), known)).toBeCloseTo(1, 2);
    }
  }
});

test('the baked model agrees with the adapted one on n-grams that the background lists', () => {
  const source = sourceOf(documentOf(200));
  const baked = new NgramModel(mixture.bake(source));
  for (const words of documentOf(2))
    expect(sentenceScore(baked, words)).toBeCloseTo(sentenceScore(mixture.forDocument(source), words), 2);
});

test("the background's score and state come with each call, and earlier calls change nothing", () => {
  const source = sourceOf(documentOf(200));
  const model = mixture.forDocument(source);
  total(model, training);
  mixture.forDocument(sourceOf(documentOf(201)));
  for (const words of documentOf(202)) {
    const state = stateAfterWords(model, words);
    expect(model.score(state, 3)).toBe(mixture.forDocument(source).score(state, 3));
    expect([model.backgroundScore, model.nextState]).toEqual([background.score(state, 3), background.nextState]);
  }
});

test.each([
  ['no lines', []],
  ['an empty line', [new Int32Array(0)]],
  ['only unknown words', [Int32Array.of(-1, 5000)]],
])('a document with %s gets a sound model', (_, source) => {
  const model = mixture.forDocument(source);
  expect(massAfter(model, model.beginState, known)).toBeCloseTo(1, 2);
});

test('a corpus of one sentence works', async () => {
  const model = (await build([Int32Array.of(0, 1)])).mixture.forDocument(sourceOf([Int32Array.of(0, 1)]));
  expect(massAfter(model, model.beginState, new Set(monolingual.flatMap((words) => [...words])))).toBeCloseTo(1, 2);
});

test('building twice gives the same bytes', async () => {
  const bytes = (built: unknown) => Buffer.concat([...encodeModel(DOCUMENT_MIXTURE_FORMAT, built)]);
  expect(bytes((await build(training)).data).equals(bytes(data))).toBe(true);
});

test.each([
  ['half', 1100],
  ['all', 0],
])('when the background never saw %s of the corpus, the adapted model is still normalised', async (_, seen) => {
  const built = await build(training, 5, training.slice(0, seen));
  const words = new Set([...training.slice(0, seen), ...monolingual].flatMap((sentence) => [...sentence]));
  const model = built.mixture.forDocument(sourceOf(documentOf(109)));
  for (const history of documentOf(109))
    expect(massAfter(model, stateAfterWords(model, history), words)).toBeCloseTo(1, 2);
});

test('a background that knows far more than the parallel text keeps most of its say', async () => {
  const built = await build(training.slice(0, 10), 5, training);
  const documents = Array.from({ length: 20 }, (_, at) => documentOf(200 + 2 * at));
  const adapted = documents.reduce(
    (sum, document) => sum + total(built.mixture.forDocument(sourceOf(document)), document),
    0,
  );
  expect(adapted).toBeGreaterThan(total(built.background, documents.flat()) * 1.01);
});
