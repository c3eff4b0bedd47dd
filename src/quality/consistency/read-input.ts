import { basename } from 'node:path';
import { describePlace, InputError, UsageError } from '../../core/errors.js';
import { sumBy } from '../../core/numbers.js';
import type { CommonOptions } from '../../core/options.js';
import { corpusFiles, readWholeCorpus } from '../../formats/corpus.js';
import { formatByName } from '../../formats/input.js';
import { readDocumentMarks, readSegments, type Segments } from '../../formats/marks.js';
import { unequalLengths } from '../../formats/zip-lines.js';
import type { TranslatedText } from './types.js';

export interface InputOptions extends CommonOptions {
  from: string;
  to: string;
  /** A file with `GENRE<TAB>ID` or `ID` for each line. */
  docs?: string;
  /** Reference translations, for BLEU and chrF beside consistency. */
  ref?: readonly string[];
}

type Source = Omit<Segments, 'references'>;

/** Both sides of a bilingual file or stem. */
async function readBothSides(path: string, options: InputOptions): Promise<[Source, string[]]> {
  const [first] = await corpusFiles(path, options);
  if (path === '-' || first !== path) {
    const pairs = await readWholeCorpus(path, options);
    const isMarked = pairs.some(({ document }) => document !== undefined);
    const marks = isMarked ? pairs.map(({ document = '', genre }) => ({ id: document, genre })) : undefined;
    return [{ lines: pairs.map(({ source }) => source), marks }, pairs.map(({ target }) => target)];
  }
  // Side by side, drafts and untranslated units are kept, so that numbers match those of the file's segments.
  const source = await readSegments(path, { ...options, lang: options.from, side: 'source' });
  const { lines } = await readSegments(path, { ...options, lang: options.to, side: 'target' });
  if (lines.every((line, index) => line === source.lines[index])) {
    throw new InputError('holds no translation; name a file of translated lines after it', { file: path });
  }
  return [source, lines];
}

/** File names, or whole paths where the names are not distinct. */
function namesOf(paths: readonly string[]): string[] {
  const names = paths.map((path) => basename(describePlace(path)));
  return new Set(names).size === names.length ? names : [...paths];
}

/** Reads bilingual files as one document, whose lines are counted through them all. */
export async function readJob(
  paths: readonly string[],
  options: InputOptions,
): Promise<TranslatedText & { references: string[][] }> {
  if (options.docs !== undefined || options.ref?.length) throw new UsageError('--job takes no --docs or --ref');
  const parts: [Source, string[]][] = [];
  for (const path of paths) parts.push(await readBothSides(path, options));
  const firstLineOf = (index: number): number => 1 + sumBy(parts.slice(0, index), ([{ lines }]) => lines.length);
  return {
    source: parts.flatMap(([{ lines }]) => lines),
    labels: parts.flatMap(([{ lines, labels }]) => labels ?? lines.map(() => ({}))),
    files: namesOf(paths).map((name, index) => ({ name, firstLine: firstLineOf(index) })),
    systems: [{ name: 'job', lines: parts.flatMap(([, lines]) => lines) }],
    references: [],
  };
}

/** Whether the files are bilingual and have different sources, so that none can be a translation of the first. */
export async function areOneJob(paths: readonly string[], options: InputOptions): Promise<boolean> {
  const isBilingual = (path: string): boolean => /^(?:po|xliff|tmx)$/.test(formatByName(path) ?? '');
  if (paths.length < 2 || !paths.every(isBilingual)) return false;
  const reading = { ...options, reporter: undefined, side: 'source' as const, lang: options.from };
  const [first, second] = await Promise.all(paths.slice(0, 2).map((path) => readSegments(path, reading)));
  const same = first.lines.filter((line, at) => line === second.lines[at]);
  return 2 * same.length < Math.max(first.lines.length, second.lines.length);
}

/** Reads a source with its translations, or with none, one bilingual file. All must have the same length. */
export async function readTranslatedText(
  sourcePath: string,
  translationPaths: readonly string[],
  options: InputOptions,
): Promise<TranslatedText & { references: string[][] }> {
  const { from, to, docs, ref = [] } = options;
  const others = [...translationPaths, ...ref];
  if ([sourcePath, ...others, docs].filter((path) => path === '-').length > 1) {
    throw new UsageError('only one input can be standard input');
  }
  const [source, ...texts]: [Source, ...string[][]] =
    translationPaths.length === 0
      ? await readBothSides(sourcePath, options)
      : [await readSegments(sourcePath, { ...options, lang: from, side: 'source' })];
  const checkLength = <Item>(path: string, items: Item[]): Item[] => {
    if (items.length === source.lines.length) return items;
    throw unequalLengths([sourcePath, path], [source.lines.length, items.length], 'lines');
  };
  for (const path of others) texts.push(checkLength(path, (await readSegments(path, { ...options, lang: to })).lines));
  const names = namesOf(translationPaths.length === 0 ? [sourcePath] : translationPaths);
  return {
    source: source.lines,
    labels: source.labels,
    marks: docs === undefined ? source.marks : checkLength(docs, await readDocumentMarks(docs, options)),
    systems: names.map((name, index) => ({ name, lines: texts[index] })),
    references: texts.slice(names.length),
  };
}
