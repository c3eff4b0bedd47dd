import { createWriteStream } from 'node:fs';
import { mkdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { explainFileError } from './errors.js';
import { isGzipPath } from './read.js';

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

let temporaryFiles = 0;

/** Has `write` fill a temporary file, which takes the place of `path` only once it is whole. */
export async function writeAtomically(path: string, write: (temporary: string) => Promise<void> | void): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // A device or pipe cannot be replaced, and a link must keep pointing at its file.
  const isReplaceable = existing === undefined || existing.isFile();
  const destination = existing?.isFile() ? await realpath(path) : path;
  const temporary = `${destination}.${process.pid}-${temporaryFiles++}.tmp`;
  try {
    if (!isReplaceable) return await write(path);
    await mkdir(dirname(destination), { recursive: true });
    await write(temporary);
    await rename(temporary, destination);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw explainFileError(error, path);
  }
}

/**
 * Has `write` fill a scratch folder with files that belong together, and moves them to `folder` once all are whole.
 * The last name is the file that refers to the others: it is absent while they change places.
 */
export async function writeFolder<Result>(
  folder: string,
  names: string[],
  write: (scratch: string) => Promise<Result>,
): Promise<Result> {
  // With a fixed name, the next run clears what a killed one left.
  const scratch = join(folder, '.genrewise-unfinished');
  try {
    await mkdir(scratch, { recursive: true });
    const result = await write(scratch);
    await rm(join(folder, names[names.length - 1]), { force: true });
    for (const name of names) await rename(join(scratch, name), join(folder, name));
    return result;
  } catch (error) {
    throw explainFileError(error, folder);
  } finally {
    await rm(scratch, { recursive: true, force: true }).catch(() => {});
  }
}

/** Writes chunks to a file atomically, zipped if its name ends in `.gz`. `-` is standard output. */
export async function writeOutput(path: string, chunks: Chunks): Promise<void> {
  if (path === '-') {
    for await (const chunk of chunks) {
      if (!process.stdout.write(chunk)) await new Promise((resume) => process.stdout.once('drain', resume));
    }
    return;
  }
  await writeAtomically(path, (temporary) => {
    const file = createWriteStream(temporary);
    // Level 1 is several times as fast as the default and makes model files a fifth larger.
    return isGzipPath(path)
      ? pipeline(chunks, createGzip({ level: 1, chunkSize: 2 ** 18 }), file)
      : pipeline(chunks, file);
  });
}
