import { describePlace, InputError } from '../core/errors.js';
import { type ReadOptions, readLineBatches } from '../core/read.js';
import { readMarks } from './docs-file.js';
import type { DocumentMark } from './types.js';

export function unequalLengths(paths: string[], counts: number[], what: string): InputError {
  const other = counts.findIndex((count) => count !== counts[0]);
  const [first, second] = [describePlace(paths[0]), describePlace(paths[other])];
  return new InputError(`${first} has ${counts[0]} ${what}, but ${second} has ${counts[other]}`);
}

/** Streams line-parallel files side by side with the marks of their `.docs` file, as batches of equal length. */
export async function* zipLines(
  files: string[],
  docs: string | undefined,
  options: ReadOptions,
): AsyncGenerator<{ texts: string[][]; marks?: DocumentMark[] }> {
  const paths = docs === undefined ? files : [...files, docs];
  const streams = paths.map((path, at) => (at < files.length ? readLineBatches : readMarks)(path, options));
  const waiting: unknown[][] = paths.map(() => []);
  const counts = paths.map(() => 0);
  const refill = async (at: number): Promise<boolean> => {
    waiting[at] = (await streams[at].next()).value ?? [];
    counts[at] += waiting[at].length;
    return waiting[at].length > 0;
  };
  try {
    // Running one batch behind means that short files of unequal length fail before they give anything.
    let ready: unknown[][] | undefined;
    do {
      for (const at of paths.keys()) if (waiting[at].length === 0) await refill(at);
      const shared = Math.min(...waiting.map((lines) => lines.length));
      if (shared === 0 && waiting.some((lines) => lines.length > 0)) {
        for (const at of paths.keys()) while (await refill(at));
        throw unequalLengths(paths, counts, 'lines');
      }
      if (ready)
        yield { texts: ready.slice(0, files.length) as string[][], marks: ready[files.length] as DocumentMark[] };
      ready = shared === 0 ? undefined : waiting.map((lines) => lines.splice(0, shared));
    } while (ready);
  } finally {
    for (const stream of streams) await stream.return(undefined);
  }
}
