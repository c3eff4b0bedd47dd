import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { planTraining } from '../../../src/genre/tagger/cross-validation.js';
import { headScores } from '../../../src/genre/tagger/encoder/head.js';
import { trainHead } from '../../../src/genre/tagger/encoder/train-head.js';
import { learnGenres, loadTagger, startJudge, tagDocuments } from '../../../src/index.js';
import { openBert } from '../../../src/models/neural/bert.js';
import { openModelFiles } from '../../../src/models/neural/files.js';
import { windowsOf } from '../../../src/models/neural/text-encoder.js';
import { folderWith } from '../../support/index.js';
import { GIBBERISH, jsonLines, sampleDocuments } from './samples.js';
import { tinyEncoder } from './tiny-encoder.js';

// From Python's transformers 5.27: the mean of `hidden_states[1]`.
const MEAN_STATES = {
  bert: [
    0.256, 0.328, 0.038, -0.177, 0.086, -0.149, 0.445, -0.894, 0.392, -0.097, 0.869, -0.165, -0.094, 0.002, -0.571,
    -0.512,
  ],
  'xlm-roberta': [
    0.179, 0.313, 0.002, -0.179, 0.067, -0.16, 0.448, -0.864, 0.387, -0.087, 0.883, -0.163, -0.001, -0.046, -0.545,
    -0.491,
  ],
};

it.each(['bert', 'xlm-roberta'] as const)('gives the states that transformers gives for %s', async (type) => {
  const bert = await openBert(await openModelFiles(folderWith(tinyEncoder(type))(), {}), { threads: 1 });
  const state = await bert.meanState([
    [3, 5, 9, 20, 1],
    [3, 30, 7, 7, 1],
  ]);
  for (const [at, value] of MEAN_STATES[type].entries()) expect(Math.abs(state[at] - value)).toBeLessThan(0.01);
});

it('cuts windows of one length that do not overlap, and misses little of a short text', () => {
  const property = fc.property(fc.nat(2000), (length) => {
    const windows = windowsOf([...Array(length).keys()]);
    expect(new Set(windows.map((window) => window.length)).size).toBe(1);
    expect(new Set(windows.flat()).size).toBe(windows.flat().length);
    expect(windows.flat().length).toBeGreaterThan(Math.min(length, 288) - 4);
  });
  fc.assert(property, { seed: 1 });
});

it('learns a head whose scores do not move with the language', async () => {
  const random = new Random(1);
  const labels = Array.from({ length: 40 }, (_, index) => ({ genre: 'ab'[index % 2], group: String(index) }));
  const vectors = labels.map((_, index) =>
    Float32Array.from([1, 2, 3], (scale) => 5 + scale * (random.next() + 2 * (index % 2))),
  );
  const shift = Float32Array.of(9, -1, 0);
  const encodings = { encoder: '', vectors, languageShifts: [shift] };
  const { head } = await trainHead(
    planTraining(labels, {}),
    encodings,
    labels.map(() => new Float64Array(2)),
    {},
  );
  for (const [index, vector] of vectors.entries()) {
    const [own, shifted] = [vector, vector.map((value, at) => value + shift[at])].map((each) =>
      headScores(head, each, 2),
    );
    expect(own[index % 2]).toBeGreaterThan(own[1 - (index % 2)]);
    expect(shifted[0]).toBeCloseTo(own[0], 4);
  }
});

it('tags German with what it learned from English, at any thread count', async () => {
  // The tiny encoder knows two names and no other word, so all languages look alike to it.
  const naming = (name: string, text: string) =>
    `${name} ${text.replace(/ /g, (space, at) => (at % 2 ? space : ` ${name} `))}`;
  const names = ['Anna', 'Berlin'];
  const examples = sampleDocuments(10).map(({ text }, index) => ({
    genre: names[index % 2],
    text: naming(names[index % 2], text),
  }));
  const german = 'Wir haben gestern lange über die neue Schule gesprochen und sind dann zusammen nach Hause gegangen.';
  const path = folderWith({
    'train.jsonl': jsonLines(examples),
    'new.jsonl': jsonLines(names.map((name) => ({ text: naming(name, german) }))),
  });
  await learnGenres([path('train.jsonl')], { out: path('model'), encoder: folderWith(tinyEncoder('xlm-roberta'))() });
  const [one, two] = await Promise.all(
    [1, 2].map((threads) => tagDocuments([path('new.jsonl')], { model: path('model'), threads })),
  );
  expect(one.tags).toMatchObject(names.map((genre) => ({ genre, lang: 'de' })));
  expect(two.tags).toEqual(one.tags);
  const judgements = await startJudge(loadTagger(path('model')))([examples[0].text, GIBBERISH, '']);
  expect(judgements.map(({ genre }) => genre)).toEqual(['Anna', 'unknown', 'unknown']);
});

it('refuses an encoder of another kind', async () => {
  const path = folderWith({ 'train.jsonl': jsonLines(sampleDocuments(2)), 't5/config.json': '{"model_type": "t5"}' });
  await expect(learnGenres([path('train.jsonl')], { out: path('model'), encoder: path('t5') })).rejects.toThrow(
    'BERT or RoBERTa',
  );
});
