import { randomUUID } from 'node:crypto';
import { type FileHandle, mkdir, open, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';

/** Batches that wait on disk for a second pass. Await each call before the next. */
export interface Spool<Item> {
  add(batch: Item[]): Promise<void>;
  read(): AsyncGenerator<Item[]>;
}

export type StartSpool = <Item>() => Spool<Item>;

/** The file has no name once it is open, so not even a killed process leaves it behind. */
async function openNameless(folder: string): Promise<FileHandle> {
  await mkdir(folder, { recursive: true });
  const path = join(folder, `.genrewise-${randomUUID()}.tmp`);
  const file = await open(path, 'ax+', 0o600);
  await unlink(path);
  return file;
}

/** The spools of `work` share one file in `folder`. */
export async function withSpools<Result>(
  folder: string,
  work: (start: StartSpool) => Promise<Result>,
): Promise<Result> {
  let file: FileHandle | undefined;
  let size = 0;
  function start<Item>(): Spool<Item> {
    const places: { position: number; length: number }[] = [];
    return {
      async add(batch) {
        if (batch.length === 0) return;
        const bytes = serialize(batch);
        file ??= await openNameless(folder);
        await file.appendFile(bytes);
        places.push({ position: size, length: bytes.length });
        size += bytes.length;
      },
      async *read() {
        for (const { position, length } of places) {
          const buffer = Buffer.allocUnsafe(length);
          await file?.read({ buffer, position });
          yield deserialize(buffer);
        }
      },
    };
  }
  try {
    return await work(start);
  } finally {
    await file?.close();
  }
}
