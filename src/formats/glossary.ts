import { checkOptions } from '../core/checks.js';
import { InputError } from '../core/errors.js';
import { extensionOf, openInput } from './input.js';
import { whileHoldable } from './limits.js';
import { readSides, type Sides } from './sides.js';
import { flatten } from './spacing.js';
import { alternativesOfRow, DEPRECATED, MATCHES_CASE, PREFERRED, statusOfRow, UNTRANSLATED } from './term-status.js';
import type { CorpusOptions } from './types.js';

export interface GlossaryEntry {
  source: string;
  target: string;
  /** `untranslated` keeps the source as it is. With no status the translation may be used, and the first is preferred. */
  status?: 'forbidden' | 'untranslated';
  matchesCase?: boolean;
  /** It holds only where the source is a whole segment. */
  isSegment?: boolean;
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

/** `status` is all that the file notes of the pair. Undefined if a side that it needs is empty. */
function entryOf(source: string, target: string, status: string): GlossaryEntry | undefined {
  const matchesCase = MATCHES_CASE.test(status) && { matchesCase: true };
  if (DEPRECATED.test(status)) return target ? { source, target, status: 'forbidden', ...matchesCase } : undefined;
  if (source === '') return undefined;
  if (UNTRANSLATED.test(status) || /^(?:DNT|do not translate)$/i.test(target)) {
    return { source, target: source, status: 'untranslated', matchesCase: true };
  }
  return target ? { source, target, ...matchesCase } : undefined;
}

/** Visits an entry for each pair of a source term and a translation. */
function forEachEntry(
  { unit, sources, targets }: Sides,
  sheet: string,
  visit: (entry: GlossaryEntry, isPreferred: boolean) => void,
): void {
  const shared = `${sheet} ${statusOfRow(unit)}`;
  const translations = [...targets, ...alternativesOfRow(unit)];
  // A deprecated source term counts only where it is the concept's one name, and then forbids no translation.
  const current = sources.filter(({ status = '' }) => !DEPRECATED.test(status));
  for (const term of current.length > 0 ? current : sources) {
    for (const { text, status = '' } of translations) {
      const notes = `${shared} ${status}`;
      const entry = entryOf(
        flatten(term.text),
        flatten(text),
        current.length > 0 ? `${notes} ${term.status ?? ''}` : notes,
      );
      if (entry) visit(entry, PREFERRED.test(notes));
    }
  }
}

/** The entries of a term base or dictionary, each once, in file order with preferred terms first. */
export async function readTermBase(
  path: string,
  options: CorpusOptions = {},
  known?: KnownWords,
): Promise<GlossaryEntry[]> {
  checkOptions(options);
  const [preferred, others] = [new Map<string, GlossaryEntry>(), new Map<string, GlossaryEntry>()];
  let namesLanguages = false;
  const sheets =
    extensionOf(path) === 'xlsx'
      ? await (await import('./readers/workbook.js')).openSheets(path, options)
      : [{ name: '', input: await openInput(path, { ...options, prefersUtf8: true }) }];
  const lengthOf = ({ sources, targets }: Sides): number =>
    [...sources, ...targets].reduce((sum, { text }) => sum + text.length, 0);
  const add = (entry: GlossaryEntry, isPreferred: boolean): unknown =>
    (isPreferred ? preferred : others).set(`${entry.source}\t${entry.target}`, entry);
  for (const { name, input } of sheets) {
    const units = readSides(input, { ...options, purpose: 'glossary', keepFields: true });
    for await (const batch of whileHoldable(units, path, lengthOf)) {
      namesLanguages ||= batch[0].sources[0].language !== undefined;
      for (const sides of batch) forEachEntry(sides, name, add);
    }
  }
  for (const key of preferred.keys()) others.delete(key);
  const entries = [...preferred.values(), ...others.values()];
  if (entries.length === 0) throw new InputError('holds no term with a translation', { file: path });
  if (known && !namesLanguages && isReversed(entries, known)) {
    const advice = 'swap its columns, or add a first row that names their languages';
    throw new InputError(`seems to have the translations first; ${advice}`, { file: path });
  }
  return entries;
}

/** The entries of a term base that may be used, which is all but the forbidden ones. */
export async function readGlossary(
  path: string,
  options?: CorpusOptions,
  known?: KnownWords,
): Promise<GlossaryEntry[]> {
  const entries = (await readTermBase(path, options, known)).filter(({ status }) => status !== 'forbidden');
  if (entries.length === 0) throw new InputError('holds no term with a translation that may be used', { file: path });
  return entries;
}
