import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { extensionOf } from './input.js';

export interface Listed {
  path: string;
  subfolder?: string;
}

/** Spark and Hadoop leave this beside their shards. */
const SUCCESS_MARK = '_SUCCESS';

/** Walks in name order, past hidden files, `.docs` files, devices, and links back to a folder already seen. */
export async function* listFolder(
  { path, subfolder }: Listed,
  report: (error: unknown) => undefined,
  visited: Set<string> = new Set(),
): AsyncGenerator<Listed> {
  let names: string[] = [];
  try {
    const real = await realpath(path);
    if (!visited.has(real)) names = await readdir(path);
    visited.add(real);
  } catch (error) {
    report(error);
  }
  for (const name of names.sort()) {
    if (name.startsWith('.') || name === SUCCESS_MARK || extensionOf(name) === 'docs') continue;
    const child = join(path, name);
    const kind = await stat(child).catch(report);
    if (kind?.isDirectory()) yield* listFolder({ path: child, subfolder: subfolder ?? name }, report, visited);
    else if (kind?.isFile()) yield { path: child, subfolder };
  }
}
