import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { UsageError } from '../../core/errors.js';
import { refuseOverwrite } from '../../formats/overwrite.js';

type Names = readonly (string | undefined)[];

const given = (names: Names): string[] => names.filter((name): name is string => name !== undefined && name !== '-');

export const isFolder = async (path: string): Promise<boolean> =>
  path !== '-' && ((await stat(path).catch(() => undefined))?.isDirectory() ?? false);

/** Where a path leads through links, whether or not its end exists yet. */
async function destinationOf(path: string): Promise<string> {
  const absolute = resolve(path);
  return realpath(absolute).catch(async () => join(await destinationOf(dirname(absolute)), basename(absolute)));
}

/** Refuses outputs that would replace an input or each other, or be read back as documents of an input folder. */
export async function checkOutputs(outputs: Names, inputs: Names): Promise<void> {
  await refuseOverwrite(given(outputs), given(inputs));
  const destinations: string[] = [];
  for (const output of given(outputs)) {
    const destination = await destinationOf(output);
    if (destinations.includes(destination)) throw new UsageError(`${output} is named for two outputs`);
    destinations.push(destination);
    for (const input of given(inputs)) {
      if (!(await isFolder(input))) continue;
      const way = relative(await destinationOf(input), destination);
      if (isAbsolute(way) || way.split(sep)[0] === '..') continue;
      throw new UsageError(`${output} is inside the input folder ${input}; write it elsewhere`);
    }
  }
}
