import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The path of a file that ships with genrewise, such as `packagePath('data', 'demo')`. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('#root/package.json')), ...parts);
}
