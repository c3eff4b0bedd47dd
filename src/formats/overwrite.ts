import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { UsageError } from '../core/errors.js';

const SQLITE_HEADER = 'SQLite format 3\0';

async function identityOf(path: string): Promise<string | undefined> {
  const found = path === '-' ? undefined : await stat(path, { bigint: true }).catch(() => undefined);
  return found?.isFile() ? `${found.dev} ${found.ino}` : undefined;
}

async function isDatabase(path: string): Promise<boolean> {
  return (await text(createReadStream(path, { end: SQLITE_HEADER.length - 1 })).catch(() => '')) === SQLITE_HEADER;
}

/** Refuses an output that is one of the inputs, under whatever name or link, or the database of any project. */
export async function refuseOverwrite(outputs: readonly string[], inputs: readonly string[]): Promise<void> {
  const taken = new Set(await Promise.all(inputs.map(identityOf)));
  for (const output of outputs) {
    const identity = await identityOf(output);
    if (identity === undefined) continue;
    if (taken.has(identity)) throw new UsageError(`${output} is also an input; choose another output`);
    if (await isDatabase(output)) throw new UsageError(`${output} is a database; choose another output`);
  }
}
