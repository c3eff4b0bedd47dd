import { openPoolFor, type PoolOptions } from '../../core/queue/choice.js';
import { mapInOrder, threadCount } from '../../core/threads/pool.js';
import type { TextDocument } from '../../formats/types.js';
import { documentShards } from '../document-shards.js';
import tagTexts, { type TagContext, type TagFinding, type TagShard } from './tag-texts.task.js';

export type TaggedDocument = TextDocument & TagFinding;
export type Batches = AsyncIterable<TextDocument[]> | Iterable<TextDocument[]>;

/** An input of fewer shards is tagged before threads would have started. */
const SHARDS_WORTH_THREADS = 24;

/** Tags documents in their order, holding only a few shards at a time. */
export async function* tagStream(
  batches: Batches,
  context: TagContext,
  { lang, threads, queue, reporter }: PoolOptions & { lang?: string },
): AsyncGenerator<TaggedDocument[]> {
  const source = documentShards(batches);
  const waiting: TextDocument[][] = [];
  const shardOf = (documents: TextDocument[]): TagShard =>
    documents.map((document) => ({ text: document.text, lang: document.lang ?? lang }));
  async function* shards(): AsyncGenerator<TagShard> {
    yield* waiting.map(shardOf);
    for await (const documents of source) {
      waiting.push(documents);
      yield shardOf(documents);
    }
  }
  try {
    while (waiting.length < SHARDS_WORTH_THREADS) {
      const next = await source.next();
      if (next.done) break;
      waiting.push(next.value);
    }
    const isSmall = waiting.length < SHARDS_WORTH_THREADS;
    // One encoder uses all threads itself, where one for each would multiply its memory.
    const isShared = context.model.head !== undefined && queue === undefined;
    const pool = await openPoolFor(tagTexts, isShared ? { ...context, threads: threadCount(threads) } : context, {
      threads: isSmall || isShared ? 1 : threads,
      queue,
      reporter,
    });
    try {
      for await (const findings of mapInOrder(pool, shards())) {
        yield (waiting.shift() as TextDocument[]).map((document, at) => Object.assign(document, findings[at]));
      }
    } finally {
      await pool.close();
    }
  } finally {
    await source.return(undefined);
  }
}
