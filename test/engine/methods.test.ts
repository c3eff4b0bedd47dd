import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { METHOD_NAMES } from '../../src/backends/phrase/methods.js';
import { buildDemoProject, demoData, succeed } from '../support/demo-project.js';
import { folderWith, genrewise, readLines } from '../support/index.js';

const path = folderWith();
const project = path('p');
const DEV = ['--dev', demoData('dev')];
const info = () => succeed(['info', project, '--json']);
const bleuOf = (output) =>
  JSON.parse(succeed(['score', '-', '--ref', demoData('test.en'), '--json'], output)).systems[0].bleu;
const translateWith = (system) =>
  succeed(['translate', project, demoData('test.de'), '--docs', demoData('test.docs'), '--system', system]);
const adapt = (...flags) => JSON.parse(succeed(['adapt', project, ...DEV, '--rounds', '1', '--json', ...flags]));

beforeAll(() => buildDemoProject(project));

it.each(METHOD_NAMES.filter((method) => method !== 'document'))(
  '%s makes a system that translates and exports',
  (method) => {
    expect(adapt('--method', method).name).toBe(method);
    expect(bleuOf(translateWith(method))).toBeGreaterThan(15);
    succeed(['export', project, path(method), '--system', method, '--for', demoData('test.de')]);
    expect(succeed(['translate', path(method, 'moses.ini'), path(method, 'input.txt')]).split('\n').length).toBe(81);
  },
);

it('adapting to each document beats the baseline, and stays the default', () => {
  adapt('--method', 'baseline', '--rounds', '4');
  expect(bleuOf(translateWith('document'))).toBeGreaterThan(bleuOf(translateWith('baseline')));
  expect(JSON.parse(info()).defaultSystem).toBe('document');
});

it('knows only the words of the labelled domain, whatever the case of the label', () => {
  adapt('--method', 'in-domain', '--in-domain', 'Recipes', '--name', 'cook');
  expect(succeed(['translate', project, '--system', 'cook'], 'Datei\nZucker\n').toLowerCase()).toBe('datei\nsugar\n');
});

it('interpolates at the lowest point of the perplexity curve', () => {
  const { perplexity, curve } = adapt('--method', 'interpolated-lm', '--in-domain', 'news').interpolation;
  expect(Math.min(...curve.map((point) => point.perplexity ?? Infinity))).toBeGreaterThanOrEqual(perplexity - 1e-6);
});

it.each([
  ['provenance', 'source', 'bhattacharyya'],
  ['topic', 'target', 'cosine'],
  ['topic,genre,provenance', 'source', 'jensen-shannon'],
])('scores pairs of the dev genre higher by %s vectors of the %s side and %s', async (vectors, side, similarity) => {
  const genres = await readLines(demoData('dev.docs'));
  const recipes = async (ending) =>
    (await readLines(demoData(`dev.${ending}`))).filter((_, at) => genres[at].startsWith('recipes')).join('\n');
  const files = folderWith({ 'dev.de': await recipes('de'), 'dev.en': await recipes('en'), like: 'Zucker Datei\n' });
  const flags = ['--method', 'vsm', '--name', 'v', '--vectors', vectors, '--side', side, '--similarity', similarity];
  succeed(['adapt', project, '--dev', files('dev'), '--rounds', '0', ...flags]);
  succeed(['export', project, files('out'), '--system', 'v', '--for', files('like')]);
  const rows = await readLines(files('out', 'phrase-table.gz'));
  const fifthScore = (pair) =>
    Number(
      rows
        .find((row) => row.startsWith(pair))
        .split(' ||| ')[2]
        .split(' ')[4],
    );
  expect(fifthScore('Zucker ||| sugar |||')).toBeGreaterThan(fifthScore('Datei ||| file |||'));
});

it.each(['mira', 'mert'])('tunes with %s', (optimizer) => {
  adapt('--name', optimizer, '--optimizer', optimizer, '--rounds', '3');
  expect(bleuOf(translateWith(optimizer))).toBeGreaterThan(45);
});

describe('a bad request', () => {
  const [german, english] = ['de', 'en'].map((language) => readFileSync(demoData(`dev.${language}`)));
  const files = folderWith({
    'empty.de': '\n',
    'empty.en': '\n',
    'swapped.de': english,
    'swapped.en': german,
    'short.de': german,
    'short.en': 'one\n',
  });

  it.each([
    [['--method', 'magic', ...DEV], 2, /--method must be one of .*baseline.*not 'magic'/],
    [['--method', 'two-lms', '--in-domain', 'poetry', ...DEV], 1, /"poetry".*recipes/],
    [['--method', 'vsm', '--vectors', 'colour', ...DEV], 2, /'colour'/],
    [['--in-domain', 'news', ...DEV], 2, /--in-domain/],
    [['--dev', files('empty')], 1, /empty: .*no pair/],
    [['--dev', files('swapped')], 1, /swapped: .*not swapped/],
    [['--dev', files('short')], 1, /short\.de.*short\.en/],
  ])('%j is refused and changes nothing', (flags, status, message) => {
    const before = info();
    const run = genrewise(['adapt', project, ...flags]);
    expect([run.status, run.stderr]).toEqual([status, expect.stringMatching(message)]);
    expect(info()).toBe(before);
  });

  it('leaves no project behind when the dev set of a first build is unusable', () => {
    const { status } = genrewise([
      'build',
      path('new'),
      demoData('train'),
      '--from',
      'de',
      '--to',
      'en',
      '--dev',
      files('swapped'),
    ]);
    expect([status, existsSync(path('new'))]).toEqual([1, false]);
  });
});

it('tunes on held-out documents when the dev set is training text', () => {
  const { devLines, devLinesInTraining } = JSON.parse(
    succeed(['adapt', project, '--name', 'seen', '--dev', demoData('train'), '--rounds', '0', '--json']),
  );
  expect(devLines).toBeGreaterThan(100);
  expect(devLinesInTraining).toBeLessThan(devLines / 10);
});

it('holds out a dev set when given none', () => {
  const { training, system } = JSON.parse(
    succeed(['build', path('held'), demoData('train'), '--from', 'de', '--to', 'en', '--rounds', '1', '--json']),
  );
  expect(system.devLines).toBeGreaterThan(50);
  expect(training.segments).toBe(1300);
});
