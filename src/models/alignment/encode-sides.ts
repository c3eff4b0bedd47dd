import { sumBy } from '../../core/numbers.js';
import type { CommonOptions } from '../../core/options.js';
import { peek } from '../../core/peek.js';
import { mapInOrder, openPool, openThreadPool, threadCount } from '../../core/threads/pool.js';
import type { Pool } from '../../core/threads/task.js';
import type { LanguagePair, Pair } from '../../formats/types.js';
import { UNDETERMINED_LANGUAGE } from '../../text/language.js';
import sideTask, { type SideContext, type SideShard } from './side.task.js';
import type { EncodedSide } from './side-encoder.js';
import type { LoneTypedSide, SideTyper } from './word-types.js';

type SidePool = Pool<SideShard, unknown>;

/** With less source text, it is encoded sooner than threads start. */
const THREADED_CHARACTERS = 2_000_000;

const sourceCharacters = (pairs: Pair[]): number => sumBy(pairs, ({ source }) => source.length);

/** A pool does not promise to start its shards in order, so this one gets each only when the last is done. */
async function openSideThread(context: SideContext): Promise<SidePool> {
  const thread: SidePool = await openThreadPool(sideTask.name, context, 1);
  let last: Promise<unknown> = Promise.resolve();
  const run: SidePool['run'] = (shard) => {
    last = last.then(() => thread.run(shard));
    return last;
  };
  return { size: 1, run, close: () => thread.close() };
}

/**
 * Gives `work` the source and the target side as word ids. In a long text each has a thread, while this one reads.
 * The threads end once they have typed their sides too, or with `work`.
 */
export async function withEncodedSides<Result>(
  batches: AsyncIterable<Pair[]>,
  { from, to, tokenized = false, threads }: CommonOptions & LanguagePair & { tokenized?: boolean },
  work: (sides: EncodedSide[], typeSides: SideTyper) => Promise<Result>,
): Promise<Result> {
  const { head, all } = await peek(batches, threadCount(threads) > 1 ? THREADED_CHARACTERS : 0, sourceCharacters);
  const isThreaded = sourceCharacters(head.flat()) >= THREADED_CHARACTERS;
  const [source, target] = await Promise.all(
    [from, to].map((language = UNDETERMINED_LANGUAGE) => {
      const context = { language, tokenized };
      return isThreaded ? openSideThread(context) : openPool(sideTask, context, 1);
    }),
  );
  const runBoth = <Answer>([ofSource, ofTarget]: SideShard[]): Promise<Answer[]> =>
    Promise.all([source.run(ofSource), target.run(ofTarget)]) as Promise<Answer[]>;
  let closing: Promise<unknown> | undefined;
  const both: Pool<Pair[], unknown> = {
    size: isThreaded ? 2 : 1,
    run: (pairs) => runBoth([pairs.map((pair) => pair.source), pairs.map((pair) => pair.target)]),
    close: async () => {
      closing ??= Promise.all([source.close(), target.close()]);
      await closing;
    },
  };
  try {
    for await (const _ of mapInOrder(both, all));
    return await work(await runBoth(['end', 'end']), (sides) => runBoth<LoneTypedSide>(sides).finally(both.close));
  } finally {
    await both.close();
  }
}
