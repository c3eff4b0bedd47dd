import { join } from 'node:path';

/** This code runs from within `src` or `dist`. */
const ROOT = import.meta.dirname.replace(/^(.*[\\/])(?:src|dist)(?:[\\/].*)?$/s, '$1');

/** The path of a file that ships with genrewise, such as `packagePath('data', 'demo')`. */
export const packagePath = (...parts: string[]): string => join(ROOT, ...parts);
