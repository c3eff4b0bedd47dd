import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { Redis } from 'ioredis';
import { InputError } from '../errors.js';
import { encodeModel, loadModel } from '../model-file.js';
import type { Reporter } from '../options.js';
import { readBytes } from '../read.js';
import { type Chunks, writeOutput } from '../write.js';
import { KEY_PREFIX } from './protocol.js';

const CONTEXT_FORMAT = { kind: 'task context', version: 1 };
/** Small enough that the server's other clients are not kept waiting. */
const CHUNK_BYTES = 2 ** 22;
/** How long the server keeps a model after its last use. */
const MODEL_SECONDS = 600;
/** The field that is set last, and so marks a whole model. */
const COUNT_FIELD = 'chunks';
const CACHED_MODELS = 4;
const CACHED_NAME = /^[0-9a-f]{64}\.model$/;

const modelKey = (hash: string): string => `${KEY_PREFIX}:model:${hash}`;

async function hashOf(chunks: Chunks): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

export const hashOfContext = (context: unknown): Promise<string> => hashOf(encodeModel(CONTEXT_FORMAT, context));

export const keepModel = (client: Redis, hash: string): Promise<number> => client.expire(modelKey(hash), MODEL_SECONDS);

/** Puts a context on the server, unless it is there. */
export async function offerModel(client: Redis, hash: string, context: unknown): Promise<void> {
  const key = modelKey(hash);
  while ((await storedChunks(client, hash)) === undefined) {
    let count = 0;
    for (const bytes of encodeModel(CONTEXT_FORMAT, context)) {
      for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
        const chunk = Buffer.from(bytes.subarray(at, at + CHUNK_BYTES));
        await Promise.all([client.hset(key, count++, chunk), keepModel(client, hash)]);
      }
    }
    await Promise.all([client.hset(key, COUNT_FIELD, count), keepModel(client, hash)]);
  }
}

/** The number of chunks of a whole model. A server that restarted during an upload has only some. */
async function storedChunks(client: Redis, hash: string): Promise<number | undefined> {
  const [count, fields] = await Promise.all([client.hget(modelKey(hash), COUNT_FIELD), client.hlen(modelKey(hash))]);
  return count !== null && fields === Number(count) + 1 ? Number(count) : undefined;
}

/** The server has lost the model, and the coordinator will send it again. */
export class MissingModel extends Error {}

async function* verifiedChunks(client: Redis, hash: string): AsyncGenerator<Buffer> {
  const count = await storedChunks(client, hash);
  if (count === undefined) throw new MissingModel();
  const received = createHash('sha256');
  for (let number = 0; number < count; number++) {
    const chunk = await client.hgetBuffer(modelKey(hash), String(number));
    if (chunk === null) throw new MissingModel();
    received.update(chunk);
    yield chunk;
  }
  if (received.digest('hex') === hash) return;
  await client.del(modelKey(hash));
  throw new InputError('the model on the server did not match its hash and was deleted; run the command again');
}

async function dropOldModels(folder: string): Promise<void> {
  const paths = (await readdir(folder)).filter((name) => CACHED_NAME.test(name)).map((name) => join(folder, name));
  // Another worker may be tidying the same folder.
  const files = await Promise.all(
    paths.map(async (path) => ({ path, used: (await stat(path).catch(() => undefined))?.mtimeMs ?? 0 })),
  );
  files.sort((one, other) => other.used - one.used);
  for (const { path } of files.slice(CACHED_MODELS)) await rm(path, { force: true });
}

/** A context from the cache folder, or else from the server. Either way its hash is checked. */
export async function fetchModel(client: Redis, hash: string, folder: string, reporter: Reporter): Promise<unknown> {
  const name = `${hash}.model`;
  if (!CACHED_NAME.test(name)) throw new InputError('the shard does not name its model by a hash');
  const path = join(folder, name);
  if (existsSync(path) && (await hashOf(readBytes(path))) === hash) await utimes(path, new Date(), new Date());
  else {
    await writeOutput(path, verifiedChunks(client, hash));
    reporter.note(`Fetched the model ${hash.slice(0, 12)} (${((await stat(path)).size / 2 ** 20).toFixed(1)} MB)`);
    await dropOldModels(folder);
  }
  return loadModel(path, CONTEXT_FORMAT);
}
