import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { learnPairs } from '../../src/engine/learn.js';
import { migrate, readSchema } from '../../src/project/database/migration.js';
import { withProject } from '../../src/project/database/project.js';
import { open } from '../engine/memory/support.js';
import { folderWith, root } from '../support/index.js';

const FIXTURE = join(root, 'test', 'fixtures', 'format-1');
const original = readFileSync(join(FIXTURE, 'project.sqlite'));
const rowsOf = (db, sql: string) => db.prepare(sql).all();

function copy() {
  const project = folderWith()('p');
  cpSync(FIXTURE, project, { recursive: true });
  return project;
}

it('a writer gives a project of format 1 the tables of a new one, and keeps its rows', async () => {
  const [old, fresh] = [new Database(original), new Database(':memory:').exec(readSchema())];
  await withProject(copy(), { write: true }, ({ db }) => {
    const schema = `SELECT s.type, s.name AS owner, c.* FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c ORDER BY owner, cid`;
    expect(rowsOf(db, schema)).toEqual(rowsOf(fresh, schema));
    expect(db.pragma('user_version', { simple: true })).toBe(2);
    for (const table of ['pairs', 'systems', 'corpora', 'project'])
      expect(rowsOf(db, `SELECT * FROM ${table}`)).toEqual(rowsOf(old, `SELECT * FROM ${table}`));
  });
});

it('a file that cannot be written has a memory too', () => {
  const db = new Database(join(copy(), 'project.sqlite'), { readonly: true });
  migrate(db, false);
  expect(rowsOf(db, 'SELECT origin FROM memories')).toEqual([{ origin: 'confirmed' }]);
  db.close();
});

it('translating leaves the file as it is, and learning migrates it under an open engine', async () => {
  const project = copy();
  const [{ source, target }] = rowsOf(new Database(original), 'SELECT * FROM segments ORDER BY id DESC');
  const [reader, learner] = [await open(project), await open(project)];
  expect(await reader.line(source)).toMatchObject({ text: target, origin: 'memory' });
  expect(readFileSync(join(project, 'project.sqlite')).equals(original)).toBe(true);
  await learnPairs(learner.engine, [{ source, target: 'Quite another line.' }]);
  for (const { line } of [reader, learner]) expect((await line(source)).text).toBe('Quite another line.');
});
