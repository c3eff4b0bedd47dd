import { readFileSync } from 'node:fs';
import { packagePath } from '../../core/package-files.js';
import type { Connection } from './database.js';

/** The version of schema.sql. */
export const PROJECT_FORMAT = 2;
/** A corpus of this many pairs was gathered, not confirmed one by one, unless it came from a translation tool. */
export const BULK_PAIRS = 20_000;

/** All that format 2 added. */
const NEW_TABLES = ['memories', 'deliveries'];
const FILL_NEW_TABLES = `
  INSERT INTO memories
  SELECT c.id,
    iif(sum(segments) < ${BULK_PAIRS} OR c.name LIKE '%.tmx%' OR c.name LIKE '%.%xl%f%' OR c.name LIKE '%.po', 'confirmed', 'bulk'),
    (SELECT min(id) - 1 FROM segments WHERE document_id = (SELECT min(id) FROM documents WHERE corpus_id = c.id))
  FROM corpora c JOIN documents ON corpus_id = c.id WHERE kind = 'human' GROUP BY c.id HAVING sum(segments) > 0`;

export const readSchema = (): string => readFileSync(packagePath('schema.sql'), 'utf8');

export const formatOf = (db: Connection): number => db.pragma('user_version', { simple: true }) as number;

function addNewTables(db: Connection, place: 'main' | 'temp'): void {
  for (const [statement, name] of readSchema().matchAll(/^CREATE TABLE (\w+) .*?^\) STRICT;/gms)) {
    if (NEW_TABLES.includes(name)) db.exec(statement.replace(name, `${place}.${name}`));
  }
  db.exec(FILL_NEW_TABLES);
}

/** Brings the file to the present format for a writer. A reader leaves it as it is, and gets temporary tables. */
export function migrate(db: Connection, write: boolean): void {
  for (const name of NEW_TABLES) db.exec(`DROP TABLE IF EXISTS temp.${name}`);
  if (formatOf(db) === PROJECT_FORMAT) return;
  if (write) {
    db.transaction(() => {
      if (formatOf(db) === PROJECT_FORMAT) return;
      addNewTables(db, 'main');
      db.pragma(`user_version = ${PROJECT_FORMAT}`);
    }).immediate();
  } else {
    // A temporary table cannot refer to the file's, and a reader changes nothing that needs the check.
    db.exec('PRAGMA foreign_keys = OFF; PRAGMA temp_store = MEMORY');
    addNewTables(db, 'temp');
    db.pragma('foreign_keys = ON');
  }
}
