import { peek } from '../core/peek.js';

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
