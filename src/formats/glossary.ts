import { checkOptions } from '../core/checks.js';
import { InputError } from '../core/errors.js';
import { openInput } from './input.js';
import { whileHoldable } from './limits.js';
import { readSides, type Sides } from './sides.js';
import { flatten } from './spacing.js';
import { DEPRECATED, PREFERRED, statusOfRow } from './term-status.js';
import type { CorpusOptions } from './types.js';

export interface GlossaryEntry {
  source: string;
  target: string;
  /** `untranslated` keeps the source as it is. With no status the translation may be used, and the first is preferred. */
  status?: 'forbidden' | 'untranslated';
  matchesCase?: boolean;
}

type Column = 'source' | 'target';

/** Tells on each side whether a word is known to be of its language. */
export type KnownWords = Record<Column, (word: string) => boolean>;

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}]+/gu) ?? [];

export function wordsKnownFrom(lines: readonly string[]): (word: string) => boolean {
  const words = new Set<string>();
  for (const line of lines) for (const word of wordsOf(line.toLowerCase())) words.add(word);
  return (word) => words.has(word.toLowerCase());
}

function isReversed(entries: GlossaryEntry[], known: KnownWords): boolean {
  const count = (column: Column, side: Column): number =>
    entries.filter((entry) => wordsOf(entry[column]).every(known[side])).length;
  const asGiven = count('source', 'source') + count('target', 'target');
  return count('source', 'target') + count('target', 'source') > 2 * asGiven;
}

/** The entries of a term base or dictionary, each once, in file order with preferred terms first. */
export async function readGlossary(
  path: string,
  options: CorpusOptions = {},
  known?: KnownWords,
): Promise<GlossaryEntry[]> {
  checkOptions(options);
  const [preferred, others] = [new Map<string, GlossaryEntry>(), new Map<string, GlossaryEntry>()];
  let namesLanguages = false;
  const units = readSides(await openInput(path, { ...options, prefersUtf8: true }), {
    ...options,
    purpose: 'glossary',
    keepFields: true,
  });
  const lengthOf = ({ sources, targets }: Sides): number =>
    [...sources, ...targets].reduce((sum, { text }) => sum + text.length, 0);
  for await (const batch of whileHoldable(units, path, lengthOf)) {
    for (const { unit, sources, targets } of batch) {
      const status = statusOfRow(unit);
      if (DEPRECATED.test(status)) continue;
      const entries = PREFERRED.test(status) ? preferred : others;
      namesLanguages ||= sources[0].language !== undefined;
      for (const source of sources.map(({ text }) => flatten(text))) {
        for (const target of targets.map(({ text }) => flatten(text))) {
          if (source !== '' && target !== '') entries.set(`${source}\t${target}`, { source, target });
        }
      }
    }
  }
  const entries = [...new Map([...preferred, ...others]).values()];
  if (entries.length === 0) throw new InputError('holds no term with a translation that may be used', { file: path });
  if (known && !namesLanguages && isReversed(entries, known)) {
    const advice = 'swap its columns, or add a first row that names their languages';
    throw new InputError(`seems to have the translations first; ${advice}`, { file: path });
  }
  return entries;
}
