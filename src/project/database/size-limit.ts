import { stat } from 'node:fs/promises';
import { InputError } from '../../core/errors.js';
import type { Connection } from './database.js';
import type { SegmentRow } from './segment-row.js';

/**
 * In UTF-8: about 260 million words of English. A language model numbers at most 2^30 n-grams, three for each word at
 * worst, and the phrase index keeps 7 bytes for each word in one array of at most 2^32.
 */
export const MAX_SIDE_BYTES = 1_500_000_000;

function tooLarge(file: string, line?: number): InputError {
  const limit = `a project holds at most ${MAX_SIDE_BYTES / 1e9} GB of text in each language`;
  return new InputError(`too much text: ${limit}; import a part of it`, { file, line });
}

/** Refuses, unread, a file of one language that is too large for any project. */
export async function checkSideFile(path: string): Promise<void> {
  // A file that cannot be looked at is reported by its reader.
  const found = await stat(path).catch(() => undefined);
  if (found && found.size > MAX_SIDE_BYTES) throw tooLarge(path);
}

/** Returns a check for each batch that is added to the project from `file`. */
export function sizeWatcher(db: Connection, file: string): (rows: SegmentRow[]) => void {
  const held = db
    .prepare('SELECT total(octet_length(source)) AS source, total(octet_length(target)) AS target FROM segments')
    .get() as { source: number; target: number };
  return (rows) => {
    for (const { source, target, line } of rows) {
      held.source += Buffer.byteLength(source);
      held.target += Buffer.byteLength(target);
      if (Math.max(held.source, held.target) > MAX_SIDE_BYTES) throw tooLarge(file, line);
    }
  };
}
