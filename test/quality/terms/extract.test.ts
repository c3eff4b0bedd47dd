import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { extractTerms, readGlossary } from '../../../src/index.js';
import { folderWith, genrewise } from '../../support/index.js';

const PAIRS = [
  ['Folder name', 'Имя папки'],
  ['Open the folder', 'Открыть папку'],
  ['Folder is empty', 'Папка пуста'],
  ['No folders', 'Нет папок'],
  ['Look in the folders', 'Искать в папках'],
  ['Clipboard is full', 'Буфер обмена полон'],
  ['Copy to the clipboard', 'Копировать в буфер обмена'],
  ['Paste from the clipboard', 'Вставить из буфера обмена'],
  ['A new day & <night>', 'Новый день'],
  ['A new tab', 'Новая вкладка'],
  ['A new window', 'Новое окно'],
];
const languages = { from: 'en', to: 'ru' };
const path = folderWith({ 'memory.tsv': PAIRS.map((pair) => `${pair.join('\t')}\n`).join('') });
const TERMS = [
  { source: 'folder', target: 'папка' },
  { source: 'clipboard', target: 'буфер обмена' },
];

it('gives terms in their base forms, and everyday words after them', async () => {
  const terms = await extractTerms([path('memory.tsv')], languages);
  expect(terms.slice(0, 2)).toEqual(expect.arrayContaining(TERMS.map((term) => expect.objectContaining(term))));
  expect(terms.find(({ source }) => source === 'clipboard')).toMatchObject({ count: 3, share: 1, variants: [] });
});

it.each(['terms.csv', 'terms.tbx'])('writes %s, which reads back as a glossary', async (name) => {
  await extractTerms([path('memory.tsv')], { ...languages, top: 2, out: path(name) });
  expect(await readGlossary(path(name), languages)).toEqual(expect.arrayContaining(TERMS));
  expect(readFileSync(path(name), 'utf8')).toContain('Paste from the clipboard');
});

it('lists the other translations of a term', async () => {
  const verbs = {
    Open: 'öffnen',
    Close: 'schließen',
    Move: 'verschieben',
    Hide: 'verbergen',
    Mark: 'markieren',
    Find: 'suchen',
  };
  const lines = Object.entries(verbs).map(([en, de], at) => `${en} the folder\t${at < 4 ? 'Ordner' : 'Mappe'} ${de}\n`);
  const [term] = await extractTerms([folderWith({ 'a.tsv': lines.join('') })('a.tsv')], { from: 'en', to: 'de' });
  expect(term).toMatchObject({ target: 'Ordner', count: 4, variants: [{ target: 'Mappe', count: 2 }] });
});

it('prints a line of JSON for each term, and writes over no input', () => {
  const run = (...flags) => genrewise(['terms', path('memory.tsv'), '--from', 'en', '--to', 'ru', ...flags]);
  const lines = run('--json', '--top', '1').stdout.trim().split('\n');
  expect(lines.map((line) => Object.keys(JSON.parse(line)).slice(0, 4))).toEqual([
    ['source', 'target', 'count', 'score'],
  ]);
  expect(run('--out', path('memory.tsv')).status).toBe(2);
});
