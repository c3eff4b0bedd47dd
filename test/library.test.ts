import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { openNeuralSystem } from '../src/engine/neural.js';
import * as library from '../src/index.js';
import { folderWith, genrewise } from './support/index.js';

const path = folderWith();
const [project, file, out] = [path('project'), path('missing'), path('out')];
const pair = { from: 'de', to: 'en' };
const system = await openNeuralSystem({ model: 'never-loaded' });

type Call = { args: unknown[]; needs?: object; bad: Record<string, unknown[]> };

/** For each function: arguments that name nothing real, the options that it needs, and values that it refuses. */
const CALLS: Record<string, Call> = {
  adaptProject: {
    args: [project],
    bad: { rounds: [-1, 1.5, 101], optimizer: ['sgd'], method: ['toString'], dev: ['dev'], name: [' '], vectors: [[]] },
  },
  adaptTable: {
    args: [file],
    needs: { ...pair, corpus: [file], like: file, out },
    bad: { corpus: [file, []], topics: [1], similarity: ['near'] },
  },
  alignCorpus: { args: [file], bad: { symmetrize: ['union'], save: ['-'] } },
  buildLanguageModel: { args: [file], needs: { out }, bad: { order: [0, 17, '3'] } },
  buildProject: { args: [project, [file]], bad: { order: [0], rounds: [-1], mono: [file], dev: [file] } },
  buildShortlist: { args: [file], needs: { out }, bad: { size: [0, 1.5], format: ['moses'], dev: [file] } },
  checkConsistency: { args: [file, [file]], needs: pair, bad: { ref: [file], glossary: [[file]] } },
  checkDelivery: { args: [file, undefined], needs: pair, bad: { ignore: ['space', ['spice']], glossary: [[file]] } },
  chooseCandidate: { args: [['a']], bad: { metric: ['ter'], tokenizer: ['14a'], temperature: [0, Number.NaN] } },
  convertCorpus: { args: [file, out], bad: { format: ['xls'], from: [7] } },
  explainFile: { args: [project, file], bad: { beam: [0] } },
  exportCorpus: { args: [project], bad: { out: [''], alignment: [true] } },
  exportProject: { args: [project, out], bad: { for: [[file]] } },
  extractFeatures: { args: [[file]], needs: { lang: 'en' }, bad: { docs: [[file]] } },
  extractTerms: { args: [[file]], needs: pair, bad: { top: [0], out: ['-'] } },
  holdOutDevSet: { args: [{}], bad: { seed: [-1, 0.5, 2 ** 31] } },
  importCorpora: { args: [project, [file]], bad: { mono: [file], label: [''] } },
  importPairs: { args: [{}, [[]]], needs: { name: 'a', kind: 'human' }, bad: { kind: ['robot'] } },
  inferTopics: { args: [[file]], needs: { model: file }, bad: { model: [''] } },
  learnGenres: { args: [[file]], needs: { out }, bad: { folds: [1, 21] } },
  learnPairs: { args: [system, []], bad: {} },
  learnTopicModel: {
    args: [[file]],
    needs: { out, lang: 'en', topics: 2 },
    bad: { topics: [0, 1001], iterations: [0], sampleWords: [0], sampler: ['vb'] },
  },
  measureConsistency: { args: [{ source: ['a'], systems: [] }], needs: pair, bad: { to: [''] } },
  measureSegmentations: { args: [[]], needs: pair, bad: { from: [null] } },
  mixLanguageModels: { args: [[file]], needs: { out }, bad: { weights: [[-1], '1', []] } },
  neuralExperiment: {
    args: [project],
    needs: { model: file, test: [file] },
    bad: { sizes: [[], [0]], maxLines: [0], beam: [101], dev: [file] },
  },
  openSystem: { args: [project], bad: { beam: [0, 1001, Infinity, null], threads: [0, 257] } },
  readCorpus: { args: [file], bad: { encoding: [8] } },
  readDocuments: { args: [[file]], bad: { lang: [''] } },
  readGlossary: { args: [file], bad: { to: [['en']] } },
  readSegments: { args: [file], bad: { side: ['both'] } },
  readTermBase: { args: [file], bad: { to: [['en']] } },
  removeCorpus: { args: [project, 'news'], bad: { threads: [0] } },
  rerankFile: { args: [file], bad: { subwords: ['wordpiece'], sentences: [-1], lengthExponent: [11] } },
  runDemo: { args: [], bad: { folder: [''], threads: [1.5] } },
  runExperiment: {
    args: [project],
    needs: { test: [file] },
    bad: { test: [file, []], methods: ['vsm', [], ['magic']], samples: [-1], report: ['-'] },
  },
  scoreFiles: { args: [[file]], needs: { references: [file] }, bad: { references: [file], bootstrap: [39] } },
  scoreTagger: { args: [[file]], bad: { model: [''] } },
  scoreTexts: { args: [[], []], bad: { metrics: ['bleu', [], ['rouge']], bootstrap: [2.5] } },
  scoreWithLanguageModel: { args: [file, file], bad: { threads: ['2'] } },
  selectPairs: { args: [project], needs: { like: file, out }, bad: { by: ['genre', ['luck']], side: ['left'] } },
  selftrainProject: { args: [project, [file]], bad: { words: [100, [0]], rounds: [0], tuningRounds: [0] } },
  showTopics: { args: [file], bad: { words: [0, 51], documents: [-1] } },
  startWorker: { args: ['no URL'], bad: { cache: [''] } },
  startServer: { args: [[project]], bad: { port: [-1, '80'], host: [''], key: [' '] } },
  tagDocuments: { args: [[file]], bad: { discover: [1], format: ['xml'] } },
  trainProject: { args: [project], bad: { topics: [0], order: [1.5] } },
  translateFile: { args: [project, file], bad: { beam: [-1], nBest: [0], glossary: [[file]] } },
  translateLines: { args: [system, ['a']], bad: { nBest: [0, 10_001] } },
  translateNeural: {
    args: [file],
    needs: { model: file },
    bad: { beam: [0], nBest: [101], dtype: ['q4'], lengthPenalty: [-1], threshold: [2], first: [0.5] },
  },
  translateStream: { args: [system, {}], bad: { nBest: [1.5] } },
  writeCorpus: { args: [out, {}], bad: { format: ['xls'], inputs: [file] } },
};

const TAKE_NO_OPTIONS =
  `GenreTagger InputError METHOD_NAMES SIGNAL_NAMES UNKNOWN_GENRE UsageError closeSystem countSignals
  detokenize loadTagger mergeSubwords projectInfo readDevSet startJudge tokenize withProject`.split(/\s+/);
const FLAGS: Record<string, string> = { references: '--ref', bootstrap: '--(samples|bootstrap)' };

async function expectRefusal(name: string, args: unknown[], message: RegExp) {
  const run = async () => {
    const result = await Reflect.get(library, name)(...args);
    await result?.next?.();
  };
  await expect(run(), message.source).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringMatching(message),
  });
  expect([project, out].filter(existsSync)).toEqual([]);
}

it('every export is accounted for', () => {
  expect(Object.keys(library).sort()).toEqual([...Object.keys(CALLS), ...TAKE_NO_OPTIONS].sort());
});

it.each(Object.entries(CALLS))('%s refuses bad and missing options before any work', async (name, call) => {
  const { args, needs = {}, bad } = call;
  const missing = Object.keys(needs).map((option) => [option, [undefined]] as const);
  for (const [option, values] of [...Object.entries(bad), ...missing]) {
    const flag = FLAGS[option] ?? `--${option.replace(/[A-Z]/g, '-$&')}`;
    for (const value of values)
      await expectRefusal(name, [...args, { ...needs, [option]: value }], new RegExp(`^${flag} must be`, 'i'));
  }
});

const TAKE_LISTS = Object.entries(CALLS).filter(
  ([name, { args }]) => name !== 'importPairs' && args.some(Array.isArray),
);

it.each(TAKE_LISTS)('%s refuses a string in place of a list', async (name, { args, needs }) => {
  const strings = args.map((argument) => (Array.isArray(argument) ? 'a.txt' : argument));
  await expectRefusal(name, [...strings, { ...needs }], /must be a list, not 'a.txt'/);
});

it.each([
  [['translate', project, '--n-best', '0'], '--n-best must be a whole number from 1 to 10000, not 0'],
  [['translate', project, '--beam', 'wide'], "'--beam <n>' argument 'wide' is invalid. Expected a number."],
  [['score', file, '--ref', file, '--samples', '5'], '--samples must be a whole number from 40'],
  [['score', file, '--ref', file, '--by', 'word'], '--by must be a list of one or more, each one of genre,'],
])('the command names the flag: %j', (args, message) => {
  expect(genrewise(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
