import Database from 'better-sqlite3';
import { errorCode, InputError } from '../../core/errors.js';
import { formatOf, migrate, PROJECT_FORMAT, readSchema } from './migration.js';

export type Connection = Database.Database;

/** "GnrW", which tells our files from other SQLite files. */
const APPLICATION_ID = 0x476e7257;
const LOCK_PATIENCE_MS = 250;

/** Holds the right to write until it is closed. The system drops the lock of a process that dies. */
export function takeWriteLock(file: string): Connection {
  const lock = new Database(file, { timeout: LOCK_PATIENCE_MS });
  try {
    lock.pragma('journal_mode = MEMORY');
    return lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    throw error;
  }
}

export function createDatabase(file: string): Connection {
  const db = new Database(file);
  try {
    // No other program sees this file before it is whole, so it needs no journal on disk.
    db.pragma('journal_mode = MEMORY');
    db.exec(`BEGIN; ${readSchema()}
      PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${PROJECT_FORMAT}; COMMIT`);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Readies a connection for reading or for writing, whatever the format of its file. */
export function setAccess(db: Connection, write: boolean): void {
  db.pragma('query_only = OFF');
  // The write-ahead log lets readers go on during a write.
  if (write) db.pragma('journal_mode = WAL');
  migrate(db, write);
  if (!write) db.pragma('query_only = ON');
}

export function openDatabase(file: string, write: boolean): Connection {
  // Readers ask for write access too, to undo what a killed writer left. SQLite settles for less where it must.
  const db = new Database(file, { fileMustExist: true });
  try {
    if (db.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
      throw new InputError('not a genrewise project file', { file });
    }
    const format = formatOf(db);
    if (format > PROJECT_FORMAT) {
      const message = `made by a newer version: its format is ${format} and this release reads ${PROJECT_FORMAT}`;
      throw new InputError(`${message}; upgrade genrewise`, { file });
    }
    setAccess(db, write);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** The last to leave folds the log back in: a project at rest is one file, which opens in a read-only folder. */
export function closeDatabase(db: Connection): void {
  try {
    db.exec('PRAGMA busy_timeout = 0; PRAGMA query_only = OFF; PRAGMA journal_mode = DELETE');
  } catch (error) {
    // Others still have it open, or there is no room. Whatever was committed is safe in the log.
    if (!errorCode(error)?.startsWith('SQLITE_')) throw error;
  } finally {
    db.close();
  }
}

/** All or nothing, for work that awaits. It may be nested. */
export async function inTransaction<Result>(db: Connection, work: () => Promise<Result>): Promise<Result> {
  const isNested = db.inTransaction;
  db.exec(isNested ? 'SAVEPOINT work' : 'BEGIN IMMEDIATE');
  try {
    const result = await work();
    db.exec(isNested ? 'RELEASE work' : 'COMMIT');
    return result;
  } catch (error) {
    // On a full disk SQLite has already rolled back.
    if (db.inTransaction) db.exec(isNested ? 'ROLLBACK TO work; RELEASE work' : 'ROLLBACK');
    throw error;
  }
}
