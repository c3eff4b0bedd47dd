import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { learnPairs } from '../../../src/engine/learn.js';
import { importCorpora } from '../../../src/project/corpora/import.js';
import { removeCorpus } from '../../../src/project/corpora/remove.js';
import { projectInfo } from '../../../src/project/database/info.js';
import { openProject, withProject } from '../../../src/project/database/project.js';
import { untrainedCorpora } from '../../../src/project/training/plan.js';
import { trainProject } from '../../../src/project/training/train.js';
import { demoData } from '../../support/demo-project.js';
import { readLines, root } from '../../support/index.js';
import { demoCopies, fileWith, open, tsv } from './support.js';

const copy = demoCopies();
const CORRECTION = { source: 'Öffnen Sie einen Ordner.', target: 'Open a directory.' };
const OTHER = 'Sie können den Ordner auch speichern.';

it('a corrected term serves its own sentence and others, until it is corrected again', async () => {
  const { engine, line } = await open(await copy());
  expect((await line(OTHER)).text).toContain('folder');
  await learnPairs(engine, [CORRECTION]);
  expect(await line(CORRECTION.source)).toMatchObject({ text: CORRECTION.target, origin: 'memory' });
  expect((await line(OTHER)).text).toContain('directory');
  await learnPairs(engine, [{ ...CORRECTION, target: 'Open a drawer.' }]);
  expect((await line(OTHER)).text).toContain('drawer');
  expect((await line(OTHER, { memory: false })).text).toContain('folder');
});

it('a document follows its own pairs before those of another', async () => {
  const { engine, line } = await open(await copy());
  await learnPairs(engine, [
    { ...CORRECTION, document: 'a' },
    { source: 'Wählen Sie einen Ordner aus.', target: 'Select a drawer.', document: 'b' },
  ]);
  expect((await line(OTHER, { marks: [{ id: 'a' }] })).text).toContain('directory');
  expect((await line(OTHER, { marks: [{ id: 'b' }] })).text).toContain('drawer');
});

it('threads give what one thread gives', async () => {
  const { engine, lines } = await open(await copy());
  await learnPairs(engine, [CORRECTION]);
  const texts = (await readLines(demoData('train.de'))).slice(0, 700).map((text) => `Gut: ${text}`);
  const alone = await lines(texts);
  expect(alone.some(({ text }) => text.includes('directory'))).toBe(true);
  expect(await lines(texts, { threads: 2 })).toEqual(alone);
});

it('an open engine follows an import and a removal', async () => {
  const project = await copy();
  const { line } = await open(project);
  await line(OTHER);
  await importCorpora(project, [fileWith('review.tsv', tsv(Object.values(CORRECTION)))]);
  expect((await line(OTHER)).text).toContain('directory');
  await removeCorpus(project, 'review.tsv');
  expect((await line(CORRECTION.source)).text).not.toContain('directory');
});

it('an open engine answers and learns during a training, and then takes up the new models', async () => {
  const project = await copy();
  const { engine, line } = await open(project);
  await learnPairs(engine, [CORRECTION]);
  const { system } = engine;
  const late = { source: 'Der Drucker streikt.', target: 'The printer is on strike.' };
  const training = trainProject(project, { threads: 1 });
  await learnPairs(engine, [late]);
  expect((await line(late.source)).text).toBe(late.target);
  expect((await training).addedSegments).toBe(1);
  for (const { source, target } of [CORRECTION, late]) expect((await line(source)).text).toBe(target);
  expect((await line(OTHER)).text).toContain('directory');
  expect(engine.system).not.toBe(system);
  expect(await withProject(project, {}, untrainedCorpora)).toMatchObject([{ name: 'learnt-2' }]);
});

it('learning waits for a writer without holding up translation', async () => {
  const project = await copy();
  const { engine, line } = await open(project);
  const writer = openProject(project, { write: true });
  writer.db.exec('BEGIN IMMEDIATE');
  const learning = learnPairs(engine, [CORRECTION]);
  expect((await line(OTHER)).text).toContain('folder');
  writer.db.exec('COMMIT');
  writer.close();
  await learning;
  expect((await line(OTHER)).text).toContain('directory');
});

it('a kill loses no pair that was acknowledged', async () => {
  const project = await copy();
  const program = `
    const { openSystem, learnPairs } = await import(${JSON.stringify(pathToFileURL(join(root, 'dist', 'index.js')))});
    const system = await openSystem(${JSON.stringify(project)});
    for (let at = 1; ; at++) {
      await learnPairs(system, [{ source: 'Zeile ' + at, target: 'Row ' + at }]);
      if (at === 40) process.kill(process.pid, 'SIGKILL');
    }`;
  const [, signal] = await once(spawn(process.execPath, ['--input-type=module', '-e', program]), 'exit');
  expect(signal).toBe('SIGKILL');
  expect((await projectInfo(project)).labels).toContainEqual({ label: 'learnt', documents: 2, segments: 40 });
  expect((await (await open(project)).line('Zeile 40')).text).toBe('Row 40');
});

it.each([
  [{ source: 'Hallo', target: ' ' }, 'pair 2 has no target text'],
  [null, 'pair 2 has no source text'],
  [{ ...CORRECTION, document: 7 }, 'pair 2 has a document that is not a string'],
])('refuses %j, and stores nothing', async (pair, message) => {
  const project = await copy();
  await expect(learnPairs((await open(project)).engine, [CORRECTION, pair])).rejects.toThrow(message);
  expect(await withProject(project, {}, untrainedCorpora)).toEqual([]);
});
