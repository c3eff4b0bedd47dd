import { describePlace, InputError } from '../core/errors.js';
import { type ReadOptions, readLineBatches } from '../core/read.js';

export function unequalLengths(paths: string[], counts: number[], what: string): InputError {
  const other = counts.findIndex((count) => count !== counts[0]);
  const [first, second] = [describePlace(paths[0]), describePlace(paths[other])];
  return new InputError(`${first} has ${counts[0]} ${what}, but ${second} has ${counts[other]}`);
}

/** Streams line-parallel files side by side, as batches of equal length. */
export async function* zipLines(paths: string[], options: ReadOptions): AsyncGenerator<string[][]> {
  const streams = paths.map((path) => readLineBatches(path, options));
  const waiting: string[][] = paths.map(() => []);
  const counts = paths.map(() => 0);
  const refill = async (at: number): Promise<boolean> => {
    waiting[at] = (await streams[at].next()).value ?? [];
    counts[at] += waiting[at].length;
    return waiting[at].length > 0;
  };
  try {
    // Running one batch behind means that short files of unequal length fail before they give anything.
    let ready: string[][] | undefined;
    do {
      for (const at of paths.keys()) if (waiting[at].length === 0) await refill(at);
      const shared = Math.min(...waiting.map((lines) => lines.length));
      if (shared === 0 && waiting.some((lines) => lines.length > 0)) {
        for (const at of paths.keys()) while (await refill(at));
        throw unequalLengths(paths, counts, 'lines');
      }
      if (ready) yield ready;
      ready = shared === 0 ? undefined : waiting.map((lines) => lines.splice(0, shared));
    } while (ready);
  } finally {
    for (const stream of streams) await stream.return(undefined);
  }
}
