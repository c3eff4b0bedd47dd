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

export const charactersIn = (lines: string[]): number => lines.reduce((sum, line) => sum + line.length + 1, 0);

/** Old Mac programs end lines with CR alone, which makes a file one line of several parts that each hold a `sign`. */
export async function* withMacLineEnds(batches: AsyncIterable<string[]>, sign: RegExp): AsyncGenerator<string[]> {
  const { head, all } = await peek(batches, 2);
  const parts = head.flat().length === 1 ? head[0][0].split('\r') : [];
  if (parts.filter((part) => sign.test(part)).length > 1) yield parts;
  else yield* all;
}

export function* slices(text: string, length: number): Generator<string> {
  for (let at = 0; at < text.length; at += length) yield text.slice(at, at + length);
}

export async function* joinLines(batches: AsyncIterable<string[]>): AsyncGenerator<string> {
  for await (const lines of batches) yield `${lines.join('\n')}\n`;
}
