// Finds the two files of a memory by the language in their paths: `en.json` and `de.json`, `values` and `values-de`.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../core/errors.js';
import { languageMatch } from '../languages.js';
import type { Stem } from '../stem.js';
import type { CorpusOptions } from '../types.js';
import { isMonolingual, openResourceInput } from './formats.js';

/** A tag that ends a name or stands before a dot. Android writes `pt-rBR` and `b+sr+Latn`. */
const TAG = /(?=((?:^|[._-])(?:b\+)?([a-z]{2,3}(?:[-_+](?:r?[a-z]{2}|[a-z]{4}|\d{3})){0,2}))(?:\.|$))/gi;

/** How well the language in a name matches, and the name without it. */
function withoutLanguage(name: string, language: string): { match: number; rest: string } {
  for (const { 1: written, 2: tag, index } of name.matchAll(TAG)) {
    const match = languageMatch(language, tag.replace(/\+|-r(?=..$)/g, '-'));
    if (match > 0) return { match, rest: name.slice(0, index) + name.slice(index + written.length) };
  }
  return { match: 0, rest: name.replace(/^Base(?=\.lproj$)/, '') };
}

/** The files whose path differs from `parts` only by the language at `level`, and that match `wanted` best. */
async function counterparts(
  parts: string[],
  level: number,
  own: string,
  wanted: string,
  least: number,
): Promise<string[]> {
  const [folder, { rest }] = [parts.slice(0, level).join(sep) + sep, withoutLanguage(parts[level], own)];
  // The empty name stands for `docs/a.md` beside `docs/de/a.md`.
  const names = ['', ...(await readdir(folder).catch(() => []))].filter((name) => name !== parts[level]);
  const found = names
    .map((name) => ({ ...withoutLanguage(name, wanted), path: join(folder, name, ...parts.slice(level + 1)) }))
    .filter((other) => other.rest === rest && other.match >= least && existsSync(other.path));
  const best = Math.max(...found.map(({ match }) => match));
  return found.filter(({ match }) => match === best).map(({ path }) => path);
}

/** The pair that a file in one language belongs to. The source's path need not name its language. */
export async function findResourcePair(path: string, options: CorpusOptions): Promise<Stem | undefined> {
  const { from, to } = options;
  if (from === undefined || to === undefined) return undefined;
  const input = await openResourceInput(path, options);
  await input?.close?.();
  if (!input || !isMonolingual(input)) return undefined;
  const parts = resolve(path).split(sep);
  for (let level = parts.length - 1; level > 0; level--) {
    const isTarget = withoutLanguage(parts[level], to).match > withoutLanguage(parts[level], from).match;
    const found = await (isTarget ? counterparts(parts, level, to, from, 0) : counterparts(parts, level, from, to, 1));
    const others = found.map((other) => (isAbsolute(path) ? other : relative('', other)));
    if (others.length > 1) throw new InputError(`could go with any of ${others.join(', ')}`, { file: path });
    if (others.length === 0) continue;
    const [source, target] = isTarget ? [others[0], path] : [path, others[0]];
    return { source, target, references: [] };
  }
  return undefined;
}
