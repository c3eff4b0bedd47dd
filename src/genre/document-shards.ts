import { runShards } from '../core/threads/pool.js';
import type { Task } from '../core/threads/task.js';
import type { TextDocument } from '../formats/types.js';

const SHARD_CHARACTERS = 2 ** 18;
/** What a document costs beyond its text, in characters. */
const DOCUMENT_OVERHEAD = 64;
/** Threads start only for input with more than this many characters. */
const CHARACTERS_IN_PLACE = 2 ** 22;

const sizeOf = (documents: TextDocument[]): number =>
  documents.reduce((size, { text }) => size + text.length + DOCUMENT_OVERHEAD, 0);

/** Joins small batches, such as those of a folder of short files. */
async function* shardsOf(batches: AsyncIterable<TextDocument[]>): AsyncGenerator<TextDocument[]> {
  let shard: TextDocument[] = [];
  let size = 0;
  for await (const batch of batches) {
    for (const document of batch) shard.push(document);
    size += sizeOf(batch);
    if (size < SHARD_CHARACTERS) continue;
    yield shard;
    [shard, size] = [[], 0];
  }
  if (shard.length > 0) yield shard;
}

/** Runs a task over a stream of documents, in order. */
export async function* mapDocuments<Context, Result>(
  task: Task<Context, TextDocument[], Result>,
  context: Context,
  batches: AsyncIterable<TextDocument[]>,
  threads?: number,
): AsyncGenerator<Result> {
  const shards = shardsOf(batches);
  const work = task.start(context);
  let size = 0;
  for await (const shard of shards) {
    yield await work(shard);
    size += sizeOf(shard);
    if (size > CHARACTERS_IN_PLACE) yield* runShards(task, context, shards, threads);
  }
}
