import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { buildDemoProject, demoData, succeed } from '../support/demo-project.js';
import { folderWith, genrewise } from '../support/index.js';

const DE_EN = ['--from', 'de', '--to', 'en'];
const MEMORY = [
  ['Der Ordner ist heute leer.', 'Nothing is in this folder.'],
  ['Wählen Sie eine Datei.', 'Pick one.'],
  ['Wählen Sie eine Datei.', 'Pick any.'],
  ['Das Gericht entscheidet am Dienstag.', 'The court will decide on Tuesday.'],
  ['Das Gericht entscheidet am Dienstag.', 'The dish decides.'],
];
const sources = [...new Set(MEMORY.map(([source]) => source)), 'Danke'];
const path = folderWith({
  'memory.tsv': `de\ten\n${MEMORY.map((pair) => pair.join('\t')).join('\n')}\n`,
  'app.po': sources.map((source) => `msgid "${source}"\nmsgstr ""\n`).join('\n'),
  'terms.csv': 'de,en\nOrdner,directory\n',
});
const translate = (...args) => succeed(['translate', path('p'), ...args]);
const translationsIn = (po) => [...po.matchAll(/^msgstr "(.+)"$/gm)].map(([, text]) => text);

beforeAll(() => {
  buildDemoProject(path('p'), '--rounds', '0');
  succeed(['import', path('p'), path('memory.tsv')]);
});

it.each(['test.tmx', 'test.tsv', 'test.jsonl.gz'])(
  '%s gives a line for each source segment, not its markup',
  (name) => {
    succeed(['convert', demoData('test'), ...DE_EN, '--out', path(name)]);
    expect(translate(path(name))).toBe(translate(demoData('test.de'), '--docs', demoData('test.docs')));
  },
);

describe('a segment that the project holds', () => {
  it('gets its stored translation: among several, the one with the same neighbours', () => {
    const { stdout, stderr } = genrewise(['translate', path('p'), path('app.po')]);
    expect(translationsIn(stdout).slice(0, 3)).toEqual([MEMORY[0][1], MEMORY[2][1], MEMORY[3][1]]);
    expect(stderr).toContain('4 to translate, 3 of them found');
  });

  it('is translated afresh where the stored text breaks the glossary', () => {
    const [first, second] = translationsIn(translate(path('app.po'), '--glossary', path('terms.csv')));
    expect([first, second]).toEqual([expect.stringContaining('directory'), 'Pick any.']);
  });

  it('is translated afresh on request', () => {
    expect(translationsIn(translate(path('app.po'), '--no-memory'))[0]).not.toBe(MEMORY[0][1]);
  });
});

it('an output may not replace a model of the moses.ini in use', () => {
  succeed(['export', path('p'), path('moses'), '--for', demoData('test.de')]);
  const table = path('moses', 'phrase-table.gz');
  const before = readFileSync(table);
  expect(genrewise(['translate', path('moses', 'moses.ini'), '--out', table], 'danke\n').status).toBe(2);
  expect(readFileSync(table).equals(before)).toBe(true);
});
