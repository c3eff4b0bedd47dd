import { type BigIntStats, createReadStream, fstatSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { text } from 'node:stream/consumers';
import { UsageError } from '../core/errors.js';
import { isFolder } from '../core/read.js';

type Names = readonly (string | undefined)[];

const SQLITE_HEADER = 'SQLite format 3\0';

const given = (names: Names): string[] => names.filter((name): name is string => name !== undefined && name !== '-');
const statsOf = (path: string): Promise<BigIntStats | undefined> => stat(path, { bigint: true }).catch(() => undefined);

async function isDatabase(path: string): Promise<boolean> {
  return (await text(createReadStream(path, { end: SQLITE_HEADER.length - 1 })).catch(() => '')) === SQLITE_HEADER;
}

/** Where a path leads through links, whether or not its end exists yet. */
async function destinationOf(path: string): Promise<string> {
  const absolute = resolve(path);
  return realpath(absolute).catch(async () => join(await destinationOf(dirname(absolute)), basename(absolute)));
}

/**
 * Refuses an output that, under whatever name or link, is an input, the file behind standard input, another output or
 * the database of any project, or that would be read back from a folder among `documents`.
 */
export async function refuseOverwrite(outputs: Names, inputs: Names, documents: Names = []): Promise<void> {
  const read = await Promise.all(given([...inputs, ...documents]).map(statsOf));
  read.push(fstatSync(0, { bigint: true }));
  const destinations = new Set<string>();
  for (const output of given(outputs)) {
    const found = await statsOf(output);
    if (found?.isFile()) {
      const isInput = read.some((input) => input?.dev === found.dev && input.ino === found.ino);
      if (isInput) throw new UsageError(`${output} is also an input; choose another output`);
      if (await isDatabase(output)) throw new UsageError(`${output} is a database; choose another output`);
    }
    const destination = await destinationOf(output);
    if (destinations.has(destination)) throw new UsageError(`${output} is named for two outputs`);
    destinations.add(destination);
    for (const folder of given(documents)) {
      if ((await isFolder(folder)) && join(destination, sep).startsWith(join(await destinationOf(folder), sep))) {
        throw new UsageError(`${output} is inside the input folder ${folder}; write it elsewhere`);
      }
    }
  }
}
