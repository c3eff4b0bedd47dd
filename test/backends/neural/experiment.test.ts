import { readFileSync } from 'node:fs';
import { beforeAll, expect, test, vi } from 'vitest';
import { safestGain, significantGain } from '../../../src/experiment/neural/dev-choice.js';
import { neuralExperiment } from '../../../src/experiment/neural/experiment.js';
import { vocabularyOverlap } from '../../../src/experiment/neural/overlap.js';
import { bleuGains, wholePart } from '../../../src/experiment/significance.js';
import { importCorpora } from '../../../src/project/corpora/import.js';
import { trainProject } from '../../../src/project/training/train.js';
import { deEn, sampleStem } from '../../project/sample.js';
import { folderWith } from '../../support/index.js';
import { dictionaryModel } from './support.js';

const train = sampleStem('train', 400);
const [german, english] = ['de', 'en'].map((side) => train[`train.${side}`].trim().split(/\s/));
// The model prefers a word from another domain for two of the farm's.
const dictionary = Object.fromEntries(german.map((word, at) => [word, [english[at]]]));
const model = dictionaryModel({ ...dictionary, hund: ['cur', 'dog'], maus: ['pointer', 'mouse'] });

vi.mock('../../../src/backends/neural/model.js', () => ({ loadNeuralModel: async () => model }));
vi.mock('../../../src/models/neural/tokenizers/load.js', () => ({
  loadPieceTokenizers: async () => model,
}));

function setsOf(name: string, seed: number) {
  const files = Object.entries(sampleStem(name, 160, seed)).flatMap(([file, text]) =>
    ['farm', 'office'].map((genre, parity) => {
      const lines = text.split(/(?<=\n)/).filter((_, at) => Math.floor(at / 10) % 2 === parity);
      return [file.replace('.', `.${genre}.`), lines.join('')];
    }),
  );
  return Object.fromEntries(files);
}

const at = folderWith({ ...train, ...setsOf('dev', 2), ...setsOf('test', 3) });
const options = {
  model: 'dictionary',
  threads: 1,
  dev: [at('dev.farm'), at('dev.office')],
  test: [at('test.farm'), at('test.office')],
};

beforeAll(async () => {
  await importCorpora(at('project'), [at('train')], deEn);
  await trainProject(at('project'), deEn);
});

test('recommends a shortlist where it helps, at the size that helps, and the baseline elsewhere', async () => {
  const result = await neuralExperiment(at('project'), {
    ...options,
    sizes: [14, 1000],
    maxLines: 60,
    report: at('report.html'),
  });
  expect(result.domains).toMatchObject([
    { name: 'test.farm', devLines: 60, testLines: 60, size: 14, recommended: 'shortlist' },
    { name: 'test.office', recommended: 'baseline' },
  ]);
  expect(result.systems.map(({ name }) => name)).toEqual(['baseline', 'shortlist', 'rerank', 'both']);
  const [baseline, shortlist] = result.systems.map(({ sets }) => sets[0]);
  expect(shortlist.bleu).toBeCloseTo(100);
  expect(baseline.precisions[0]).toBeLessThan(90);
  expect(shortlist.test.gain).toBeCloseTo(100 - (baseline.bleu ?? 0));
  expect(readFileSync(at('report.html'), 'utf8')).toContain('Vocabulary overlap');
});

test('refuses sets that do not pair up, and a report over an input', async () => {
  const attempt = (changes: object) => neuralExperiment(at('project'), { ...options, ...changes });
  await expect(attempt({ test: [at('test.farm')] })).rejects.toThrow('there are 2 dev and 1 test sets');
  await expect(attempt({ report: at('dev.farm.en') })).rejects.toThrow('is also an input');
});

test('a gain on one line is neither significant nor safe', async () => {
  const references = Array.from({ length: 50 }, (_, line) => `this is line number ${line} here`);
  const spoiled = (count: number) => references.map((line, index) => (index < count ? `${line} and more` : line));
  const set = { lines: references, references: [{ lines: references }] };
  const part = await wholePart([spoiled(30), spoiled(29), spoiled(5)], set, { to: 'en', threads: 1 });
  const [baseline, lucky, better] = bleuGains(part, {});
  expect(baseline).toEqual({ gain: 0, margin: 0, p: 1 });
  expect(lucky.gain).toBeGreaterThan(0);
  expect([significantGain([baseline, lucky], 1), significantGain([baseline, lucky, better], 2)]).toEqual([0, 2]);
  expect([safestGain([lucky, baseline]), safestGain([baseline, better])]).toEqual([1, 1]);
  expect(significantGain([baseline, { gain: -5, margin: 1, p: 0.001 }], 1)).toBe(0);
});

test('counts the repeated words that domains share', () => {
  const domains = [
    { name: 'one', lines: ['The cat, the dog.', 'A cat, once.'] },
    { name: 'two', lines: ['the file, the file, the cat'] },
  ];
  expect(vocabularyOverlap(domains, 'en')).toEqual([
    { name: 'one', words: 2, shared: [2, 1] },
    { name: 'two', words: 2, shared: [1, 2] },
  ]);
});
