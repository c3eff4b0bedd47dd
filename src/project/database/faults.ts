import { errorCode, explainFileError, InputError } from '../../core/errors.js';

const DAMAGED = 'the project file is damaged; restore it from a copy, or import the text into a new project';
const DATABASE_FAULTS: ReadonlyMap<string, string> = new Map([
  ['FULL', 'the disk is full'],
  ['IOERR', 'the project could not be read or written; the disk may be full'],
  ['CORRUPT', DAMAGED],
  ['NOTADB', DAMAGED],
  ['READONLY', 'the project is read-only'],
  ['CANTOPEN', 'the project cannot be opened; it may be read-only'],
  ['BUSY', 'another program is writing to this project; try again when it has finished'],
]);

/** Restates a fault of SQLite or the file system as an `InputError`; any other error comes back as it is. */
export function explainProjectError(error: unknown, folder: string): unknown {
  const fault = DATABASE_FAULTS.get(/^SQLITE_([A-Z]+)/.exec(String(errorCode(error)))?.[1] ?? '');
  return fault === undefined ? explainFileError(error) : new InputError(fault, { file: folder, cause: error });
}
