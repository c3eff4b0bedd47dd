import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { explainFileError, InputError } from '../../core/errors.js';

/** In characters, of up to 4 bytes each; file systems allow 255 bytes. */
const LONGEST_NAME = 48;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

/** A different, portable file name for each genre, also where letter case is ignored. */
export function splitFileNames(genres: readonly string[], extension: string = 'jsonl'): Map<string, string> {
  const taken = new Set<string>();
  return new Map(
    genres.map((genre) => {
      const words = genre
        .normalize('NFKC')
        .toUpperCase()
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ['genre'];
      const stem = [...words.join('-')].slice(0, LONGEST_NAME).join('');
      let name = stem;
      for (let number = 2; taken.has(name) || WINDOWS_DEVICE.test(name); number++) name = `${stem}-${number}`;
      taken.add(name);
      return [genre, `${name}.${extension}`];
    }),
  );
}

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    throw explainFileError(error, path);
  }
}

/** The file of each genre in a folder that has none of them yet. */
export function splitPaths(folder: string, genres: readonly string[], extension: string): Map<string, string> {
  const paths = new Map([...splitFileNames(genres, extension)].map(([genre, name]) => [genre, join(folder, name)]));
  // A file left from another corpus would pass for part of this one.
  const file = [...paths.values()].find(exists);
  if (file !== undefined) throw new InputError('already exists; split into a new or empty folder', { file });
  return paths;
}
