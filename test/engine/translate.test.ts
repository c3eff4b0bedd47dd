import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { openSystem, translateLines } from '../../src/engine/translate.js';
import { translateFile } from '../../src/index.js';
import { buildDemoProject, demoData, succeed } from '../support/demo-project.js';
import { folderWith, genrewise, readLines } from '../support/index.js';

const path = folderWith({ 'terms.csv': 'de,en\nDatei,Document X\nneue Karte,shiny pass\n' });
const project = path('p');
const translate = (input, ...flags) => succeed(['translate', project, ...flags], input);
const TEST = [demoData('test.de'), '--docs', demoData('test.docs')];

beforeAll(() => buildDemoProject(project));

it('translates the demo text well, as cased and detokenised text', () => {
  const output = translate('', ...TEST);
  const { systems } = JSON.parse(succeed(['score', '-', '--ref', demoData('test.en'), '--json'], output));
  expect(systems[0].bleu).toBeGreaterThan(45);
  expect(output).not.toMatch(/ [.,?]|@-@|&apos;/);
});

it('gives the same bytes at any thread count, and ignores genre labels', async () => {
  const marks = (await readLines(demoData('train.docs'))).map((line) => line.split('\t')[1]).join('\n');
  const text = [demoData('train.de'), '--docs'];
  const unlabelled = translate('', ...text, folderWith({ docs: marks })('docs'), '--threads', '3');
  expect(translate('', ...text, demoData('train.docs'), '--threads', '1')).toBe(unlabelled);
});

it('builds the same system from the same seed at any thread count', () => {
  const [one, other] = ['1', '3'].map((threads) => {
    buildDemoProject(path(threads), '--threads', threads, '--rounds', '2');
    return JSON.parse(succeed(['info', path(threads), '--json'])).systems;
  });
  expect(one).toEqual(other);
});

describe('awkward lines', () => {
  it('keeps an empty line empty', () => expect(translate('Danke\n\n \nDanke\n')).toMatch(/^.+\n\n\n.+\n$/));

  it.each([
    'R&D [1]',
    '&amp;',
    'xq ||| zq',
    '<s> xq <unk> </s>',
    '__proto__ constructor NULL',
    '%1$s {name} https://example.org/a?b=1',
  ])('carries %s through', (line) => expect(translate(`${line}\n`).toLowerCase()).toBe(`${line.toLowerCase()}\n`));

  it('translates a huge line in pieces, and warns', () => {
    const { stdout, stderr } = genrewise(
      ['translate', project],
      `Danke\n${'Die Datei ist neu. '.repeat(1000)}\n${'i'.repeat(50_000)}\nDanke\n`,
    );
    const lines = stdout.split('\n');
    expect(lines.length).toBe(5);
    expect(lines[1].match(/file/g)?.length).toBe(1000);
    expect(lines[2].length).toBe(50_000);
    expect(stderr).toMatch(/line 2 .* pieces/);
  });

  it('gives one line for each line, whatever it holds', async () => {
    const system = await openSystem(project);
    const piece = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 4 }),
      fc.constantFrom('die ', 'Karte ', '. ', '(', '"', '<b>', '%s', '-'),
    );
    const line = fc.array(piece).map((pieces) => pieces.join('').replaceAll('\n', ''));
    const property = fc.asyncProperty(fc.array(line, { maxLength: 30 }), async (lines) => {
      const translations = await translateLines(system, lines, { nBest: 3, details: true });
      expect(translations.map(({ text, score }) => !text.includes('\n') && Number.isFinite(score))).toEqual(
        lines.map(() => true),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

it('lists distinct translations, best first, whose totals follow from features and weights', () => {
  succeed(['adapt', project, '--method', 'baseline', '--dev', demoData('dev'), '--rounds', '1']);
  const { weights } = JSON.parse(succeed(['info', project, '--json'])).systems.find(({ name }) => name === 'baseline');
  const rows = translate(
    'Die neue Karte ist nicht hier, und der Preis für die Anlage steht auf der Rechnung.\n',
    '--system',
    'baseline',
    '--beam',
    '50',
    '--n-best',
    '10',
  )
    .trimEnd()
    .split('\n')
    .map((row) => row.split(' ||| '));
  expect(new Set(rows.map(([, text]) => text)).size).toBe(10);
  const totals = rows.map((row) => Number(row[3]));
  expect(totals).toEqual(totals.toSorted((one, other) => other - one));
  rows.forEach(([, , features], at) => {
    const groups = features.split(/ (?=\w+=)/).map((group) => group.split(/=? /));
    const products = groups.flatMap(([name, ...values]) =>
      values.map((value, column) => value * weights[name][column]),
    );
    expect(products.reduce((sum, product) => sum + product)).toBeCloseTo(totals[at], 2);
  });
});

it('enforces glossary terms, also when inflected', () => {
  const output = translate('Die Dateien sind neu.\nIch habe eine neue Karte.\n', '--glossary', path('terms.csv'));
  expect(output.split('\n')).toEqual([
    expect.stringContaining('Document X'),
    expect.stringContaining('shiny pass'),
    '',
  ]);
});

it('puts a term in the plural, and lets the pick of a review overrule the glossary', async () => {
  const decisions = JSON.stringify({ decisions: [{ kind: 'term', source: 'Datei', pick: 'book' }] });
  const files = folderWith({ text: 'Die Datei\nZwei Dateien\n', 'terms.csv': 'de,en\nDatei,record\n', decisions });
  const options = { glossary: files('terms.csv'), decisions: files('decisions'), threads: 1 };
  let output = '';
  for await (const text of translateFile(project, files('text'), options)) output += text;
  expect(output).toMatch(/book\n.*books\n$/);
});

it('writes subtitles back with their timings and tags', () => {
  const file = folderWith({ 'film.srt': '1\n00:00:01,000 --> 00:00:02,000\n<i>Die Datei ist neu.</i>\n' })('film.srt');
  expect(translate('', file)).toMatch(/^1\n00:00:01,000 --> 00:00:02,000\n<i>The file is new\.<\/i>\n$/);
});

it('writes nothing when the marks do not match the lines, and never over its input', () => {
  const files = folderWith({ text: 'a\nb\nc\n', docs: 'x\nx\n' });
  const short = genrewise(['translate', project, files('text'), '--docs', files('docs'), '--out', files('out')]);
  expect([short.status, existsSync(files('out'))]).toEqual([1, false]);
  expect(genrewise(['translate', project, files('text'), '--out', files('text')]).status).toBe(2);
  expect(readFileSync(files('text'), 'utf8')).toBe('a\nb\nc\n');
});
