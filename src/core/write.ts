import { once } from 'node:events';
import { chmodSync, createWriteStream, mkdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { finished, pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { explainFileError } from './errors.js';
import { isGzipPath, isZstdPath } from './read.js';
import { markUnfinished, removeUnfinished } from './unfinished.js';

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;
export type Append = (chunk: string | Uint8Array) => Promise<void>;
/** `zip` defaults to whether the name ends in `.gz`; one in `.zst` is always packed. `-` is standard output. */
export type OpenOutput = (path: string, options?: { zip?: boolean }) => Promise<Append>;

interface Draft {
  append: Append;
  close(): Promise<void>;
  publish(): void;
  discard(): Promise<void>;
}

function inheritPermissions(draft: string, replaced: string): void {
  const mode = statSync(replaced, { throwIfNoEntry: false })?.mode;
  if (mode !== undefined) chmodSync(draft, mode & 0o777);
}

async function startDraft(path: string, zip: boolean): Promise<Draft> {
  const zstd = isZstdPath(path) ? await (await import('./zstd.js')).createCompressor() : undefined;
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or pipe cannot be replaced, and a link must keep pointing at its file.
  const isReplaceable = existing?.isFile() ?? true;
  const destination = existing?.isFile() ? realpathSync(path) : path;
  // Hidden, so that one left by a killed process is not read as a document of its folder.
  const temporary = join(dirname(destination), `.genrewise-${Math.random().toString(36).slice(2)}.tmp`);
  mkdirSync(dirname(destination), { recursive: true });
  markUnfinished(temporary);
  const file = createWriteStream(isReplaceable ? temporary : path, { mode: existing ? 0o600 : 0o666 });
  // Level 1 is several times as fast as the default and makes model files a fifth larger.
  const zipper = zip ? createGzip({ level: 1, chunkSize: 2 ** 18 }) : zstd;
  const stream = zipper ?? file;
  const written = zipper ? pipeline(zipper, file) : finished(file);
  const settled = written.catch(() => {});
  const fail = (error: unknown): never => {
    throw explainFileError(error, path);
  };
  return {
    async append(chunk) {
      if (stream.destroyed) await written.catch(fail);
      else if (!stream.write(chunk)) await once(stream, 'drain').catch(fail);
    },
    async close() {
      stream.end();
      await written.catch(fail);
    },
    publish() {
      if (!isReplaceable) return;
      inheritPermissions(temporary, destination);
      renameSync(temporary, destination);
    },
    async discard() {
      stream.destroy();
      await settled;
      removeUnfinished(temporary);
    },
  };
}

async function appendToStdout(chunk: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(chunk)) await new Promise((resume) => process.stdout.once('drain', resume));
}

/** The files that `work` opens take their places together once it is done. A fault or an interrupt leaves none. */
export async function withOutputs<Result>(work: (open: OpenOutput) => Promise<Result>): Promise<Result> {
  const drafts: Draft[] = [];
  try {
    const result = await work(async (path, { zip = isGzipPath(path) } = {}) => {
      if (path === '-') return appendToStdout;
      const draft = await startDraft(path, zip).catch((error) => Promise.reject(explainFileError(error, path)));
      drafts.push(draft);
      return draft.append;
    });
    for (const draft of drafts) await draft.close();
    for (const draft of drafts) draft.publish();
    return result;
  } catch (error) {
    throw explainFileError(error);
  } finally {
    for (const draft of drafts) await draft.discard();
  }
}

export function writeOutput(path: string, chunks: Chunks): Promise<void> {
  return withOutputs(async (open) => {
    const append = await open(path);
    for await (const chunk of chunks) await append(chunk);
  });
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
  markUnfinished(scratch);
  try {
    mkdirSync(folder, { recursive: true });
    mkdirSync(scratch, { recursive: true, mode: 0o700 });
    const result = await write(scratch);
    for (const name of names) inheritPermissions(join(scratch, name), join(folder, name));
    rmSync(join(folder, names[names.length - 1]), { force: true });
    for (const name of names) renameSync(join(scratch, name), join(folder, name));
    return result;
  } catch (error) {
    throw explainFileError(error, folder);
  } finally {
    removeUnfinished(scratch);
  }
}
