import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { query } from '../project/sample.js';
import { demoData, succeed } from '../support/demo-project.js';
import { cliPath, folderWith, genrewise } from '../support/index.js';

const DE_EN = ['--from', 'de', '--to', 'en'];

it.each([['convert', ...DE_EN], ['align'], ['tag', '--lang', 'de']])(
  '%s ends quietly when its reader has seen enough',
  async (...args) => {
    const line = (_, id) => JSON.stringify({ id, translation: { de: 'das alte Haus', en: 'the old house' }, doc: id });
    const path = folderWith({ 'a.jsonl': Array.from({ length: 30_000 }, line).join('\n') });
    const flags = args[0] === 'align' ? DE_EN : [];
    const child = spawn(process.execPath, [cliPath, ...args, path('a.jsonl'), ...flags, '--quiet', '--threads', '1']);
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  },
);

it('null and NULL are words like any other, from a table through to the phrase table', () => {
  const rows = 'null,zero\nnull Punkte,zero points\nPunkte,points\nNULL,NULL\nPunkte,the points\n';
  const path = folderWith({ 'a.csv': `de,en\n${rows}`, links: '0-0\n0-0 1-1\n0-0\n0-0\n0-1\n' });
  succeed(['import', path('p'), path('a.csv'), ...DE_EN, '--tokenized', '--alignment', path('links')]);
  succeed(['train', path('p')]);
  succeed(['export', path('p'), path('out')]);
  const table = gunzipSync(readFileSync(path('out', 'phrase-table.gz'))).toString();
  expect(table).toMatch(/^null \|\|\| zero \|\|\| 1 1 1 1 /m);
  // Were NULL the empty word, the unaligned "the" would take half of its lexical weight.
  expect(table).toMatch(/^NULL \|\|\| NULL \|\|\| 1 1 1 1 /m);
});

it('stores numeric ids as written, for more documents than a statement takes variables', () => {
  const line = (_, id) => JSON.stringify({ document: id, source: `Satz ${id}`, target: `sentence ${id}` });
  const path = folderWith({ 'a.jsonl': Array.from({ length: 33_000 }, line).join('\n') });
  succeed(['import', path('p'), path('a.jsonl'), ...DE_EN]);
  expect(query(path('p'), "SELECT document FROM pairs WHERE source = 'Satz 7'")).toEqual([['7']]);
  expect(succeed(['export-corpus', path('p')]).match(/\n/g)?.length).toBe(33_000);
  succeed(['remove-corpus', path('p'), 'a.jsonl']);
  expect(query(path('p'), 'SELECT count(*) FROM documents')).toEqual([[0]]);
});

it("no output replaces a project's database, under any name", () => {
  const path = folderWith();
  succeed(['import', path('p'), demoData('dev'), ...DE_EN]);
  symlinkSync(path('p', 'project.sqlite'), path('link.jsonl'));
  const before = readFileSync(path('p', 'project.sqlite'));
  for (const args of [
    ['translate', path('p'), demoData('test.de'), '--out', path('p', 'project.sqlite')],
    ['tag', demoData('test.de'), '--out', path('p', 'project.sqlite')],
    ['convert', demoData('test'), ...DE_EN, '--out', path('link.jsonl')],
  ]) {
    expect(genrewise(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('is a database') });
  }
  expect(readFileSync(path('p', 'project.sqlite')).equals(before)).toBe(true);
});

it.each(['out.docs', 'out.en.ref2'])('a stem is not written beside an older %s', (older) => {
  const path = folderWith({ 'a.tsv': 'de\ten\nHaus\thouse\n', [older]: 'other\n' });
  const result = genrewise(['convert', path('a.tsv'), ...DE_EN, '--out', path('out')]);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(`${older}: would be read`) });
  expect(readdirSync(path())).toEqual(['a.tsv', older]);
});
