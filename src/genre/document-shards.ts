import { runShards } from '../core/threads/pool.js';
import type { Task } from '../core/threads/task.js';
import type { TextDocument } from '../formats/types.js';

const SHARD_CHARACTERS = 2 ** 18;
/** What a document costs beyond its text, in characters. */
const DOCUMENT_OVERHEAD = 64;
/** Threads start only for input with more shards than this. */
const SHARDS_IN_PLACE = 16;

/** Regroups documents into shards of about the same size. */
export async function* documentShards(
  batches: AsyncIterable<TextDocument[]> | Iterable<TextDocument[]>,
): AsyncGenerator<TextDocument[]> {
  let shard: TextDocument[] = [];
  let characters = 0;
  for await (const batch of batches) {
    for (const document of batch) {
      shard.push(document);
      characters += document.text.length + DOCUMENT_OVERHEAD;
      if (characters < SHARD_CHARACTERS) continue;
      yield shard;
      shard = [];
      characters = 0;
    }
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
  const shards = documentShards(batches);
  const work = task.start(context);
  let done = 0;
  for await (const shard of shards) {
    yield await work(shard);
    if (++done >= SHARDS_IN_PLACE) yield* runShards(task, context, shards, threads);
  }
}
