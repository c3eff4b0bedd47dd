import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, openSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { collect } from '../../src/core/read.js';
import { withOutputs, writeOutput } from '../../src/core/write.js';
import { convertCorpus } from '../../src/formats/convert.js';
import { readDocuments } from '../../src/formats/documents.js';
import { tagDocuments } from '../../src/project/analysis/tag-documents.js';
import { withProject } from '../../src/project/database/project.js';
import { cliPath, folderWith, genrewise } from '../support/index.js';

test('a replaced file keeps its permissions', async () => {
  const path = folderWith({ a: 'old' });
  chmodSync(path('a'), 0o640);
  await writeOutput(path('a'), ['new']);
  expect([readFileSync(path('a'), 'utf8'), statSync(path('a')).mode & 0o777]).toEqual(['new', 0o640]);
});

test('an unfinished file is no document of its folder', async () => {
  const path = folderWith({});
  await withOutputs(async (open) => {
    await open(path('a.txt'));
    await vi.waitFor(() => expect(readdirSync(path())).toHaveLength(1));
    expect(await collect(readDocuments([path()]))).toEqual([]);
  });
});

test.each(['SIGINT', 'SIGTERM'] as const)('%s leaves no file', async (signal) => {
  const path = folderWith({});
  const child = spawn('node', [cliPath, 'tag', '--out', path('tags.jsonl'), '--threads', '1']);
  await vi.waitFor(() => expect(readdirSync(path())).not.toEqual([]), 20_000);
  child.kill(signal);
  expect(await once(child, 'exit')).toEqual([null, signal]);
  expect(readdirSync(path())).toEqual([]);
});

test('the file behind standard input is not replaced', () => {
  const file = folderWith({ 'a.tsv': 'ja\tyes\n' })('a.tsv');
  const { stderr } = spawnSync('node', [cliPath, 'convert', '-', '--out', file], { stdio: [openSync(file, 'r')] });
  expect(`${stderr}`).toContain('is also an input');
});

test.each([
  ['a\tb', 'also an input'],
  ['a\tb\tc', 'which of 3 columns'],
])('a refused conversion closes its input (%#)', async (row, message) => {
  const file = folderWith({ 'a.tsv': `${row}${'x'.repeat(1000)}\n`.repeat(6000) })('a.tsv');
  const before = readdirSync('/dev/fd').length;
  await expect(convertCorpus(file, file)).rejects.toThrow(message);
  await vi.waitFor(() => expect(readdirSync('/dev/fd').length).toBeLessThanOrEqual(before));
});

test('documents that share an id are each stored once', async () => {
  const path = folderWith({ 'a.jsonl': '{"id":"x","text":"One."}\n{"id":"x","text":"Two."}\n' });
  for (let run = 0; run < 2; run++) await tagDocuments([path('a.jsonl')], { project: path('p') });
  const names = await withProject(path('p'), {}, ({ db }) => db.prepare('SELECT name FROM documents').pluck().all());
  expect(names).toEqual(['x', 'x (2)']);
});

test('empty lines do not pass the consistency gate', () => {
  const path = folderWith({ de: 'Ja\nNein\n', en: 'Yes\n\n' });
  const run = genrewise(['consistency', path('de'), path('en'), '--from', 'de', '--to', 'en', '--fail-under', '0.9']);
  expect(run.stderr).toContain('translates only 50');
  expect(run.status).toBe(1);
});
