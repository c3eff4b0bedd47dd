export interface Peeked<Item> {
  head: Item[];
  /** The whole stream again, from its start. */
  all: AsyncGenerator<Item>;
}

/** Reads ahead until `enough` has been seen, so that even a pipe can be inspected before it is parsed. */
export async function peek<Item extends { length: number }>(
  stream: AsyncIterable<Item>,
  enough: number,
  sizeOf: (item: Item) => number = (item) => item.length,
): Promise<Peeked<Item>> {
  const iterator = stream[Symbol.asyncIterator]();
  const head: Item[] = [];
  for (let size = 0; size < enough; ) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
    size += sizeOf(next.value);
  }
  async function* replay(): AsyncGenerator<Item> {
    try {
      yield* head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, all: replay() };
}
