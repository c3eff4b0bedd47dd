import type { CommonOptions } from '../core/options.js';
import { peek } from '../core/peek.js';
import type { LanguagePair, Pair } from '../formats/types.js';
import { mapInOrder, openPool, openThreadPool, threadCount } from '../parallel/pool.js';
import type { Pool } from '../parallel/task.js';
import encodeTask, { type SideContext } from './encode-side.task.js';
import type { EncodedSide } from './side-encoder.js';

type SidePool = Pool<string[] | 'end', EncodedSide | undefined>;

const UNKNOWN_LANGUAGE = 'und';
/** With less source text, it is encoded sooner than threads start. */
const THREADED_CHARACTERS = 2_000_000;

const sourceCharacters = (pairs: Pair[]): number => pairs.reduce((sum, { source }) => sum + source.length, 0);

/** A pool does not promise to start its shards in order, so this one gets each only when the last is done. */
async function openSideThread(context: SideContext): Promise<SidePool> {
  const thread: SidePool = await openThreadPool(encodeTask.name, context, 1);
  let last: Promise<EncodedSide | undefined> = Promise.resolve(undefined);
  const run: SidePool['run'] = (lines) => {
    last = last.then(() => thread.run(lines));
    return last;
  };
  return { size: 1, run, close: () => thread.close() };
}

/** The source and the target side as word ids. In a long text each has a thread, while this one reads. */
export async function encodeSides(
  batches: AsyncIterable<Pair[]>,
  { from, to, tokenized = false, threads }: CommonOptions & LanguagePair & { tokenized?: boolean },
): Promise<EncodedSide[]> {
  const { head, all } = await peek(batches, threadCount(threads) > 1 ? THREADED_CHARACTERS : 0, sourceCharacters);
  const isThreaded = sourceCharacters(head.flat()) >= THREADED_CHARACTERS;
  const [source, target] = await Promise.all(
    [from, to].map((language = UNKNOWN_LANGUAGE) => {
      const context = { language, tokenized };
      return isThreaded ? openSideThread(context) : openPool(encodeTask, context, 1);
    }),
  );
  const both: Pool<Pair[], unknown> = {
    size: isThreaded ? 2 : 1,
    run: (pairs) =>
      Promise.all([source.run(pairs.map((pair) => pair.source)), target.run(pairs.map((pair) => pair.target))]),
    close: async () => void (await Promise.all([source.close(), target.close()])),
  };
  try {
    for await (const _ of mapInOrder(both, all));
    return (await Promise.all([source.run('end'), target.run('end')])) as EncodedSide[];
  } finally {
    await both.close();
  }
}
