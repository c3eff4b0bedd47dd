import { checkOptions, oneOf } from '../core/checks.js';
import { describePlace, UsageError } from '../core/errors.js';
import type { CommonOptions } from '../core/options.js';
import { collect, type ReadOptions, readLineBatches } from '../core/read.js';
import type { SegmentLabels } from '../text/segments/segment.js';
import { readMarks } from './docs-file.js';
import { openInput } from './input.js';
import { holdLines, whileHoldable } from './limits.js';
import { chooseSide, LanguagesSeen } from './sides.js';
import { asOneLine } from './spacing.js';
import type { DocumentMark } from './types.js';
import { holdUnits } from './units.js';
import { zipLines } from './zip-lines.js';

export interface MarkedLines {
  lines: string[];
  marks?: DocumentMark[];
}

export interface Segments extends MarkedLines {
  /** Further translations, each as long as `lines`, with '' where a segment has none. */
  references: string[][];
  /** The context, key and plural form of each line, where the format has them. */
  labels?: SegmentLabels[];
}

export interface SegmentOptions extends CommonOptions {
  lang?: string;
  /** Which side of a bilingual file to read when `lang` does not settle it. Defaults to the target. */
  side?: 'source' | 'target';
}

/** One mark for each line of a `.docs` file. */
export async function readDocumentMarks(path: string, options: ReadOptions = {}): Promise<DocumentMark[]> {
  return collect(whileHoldable(readMarks(path, options), path, ({ id }) => id.length));
}

/** Streams a plain text with its `.docs` file, which must have as many lines. */
export async function* readMarkedLines(
  path: string,
  options: ReadOptions & { docs?: string } = {},
): AsyncGenerator<MarkedLines> {
  const { docs } = options;
  if (docs === undefined) {
    for await (const lines of readLineBatches(path, options)) yield { lines };
    return;
  }
  if (docs === '-' && path === '-') throw new UsageError(`the text and --docs cannot both be ${describePlace('-')}`);
  for await (const { texts, marks } of zipLines([path], docs, options)) yield { lines: texts[0], marks };
}

/** One side of a file in any format. A unit that lacks the side gives '', so the two sides of a file line up. */
export async function readSegments(path: string, options: SegmentOptions = {}): Promise<Segments> {
  checkOptions(options, { side: oneOf(['source', 'target']) });
  const { lang, side = 'target' } = options;
  const input = await openInput(path, options);
  if (input.format === 'text') return { lines: await holdLines(input.lines, path), references: [] };
  const units = await holdUnits(input, { ...options, from: lang, to: undefined });
  const wordings = units.map((unit) => chooseSide(unit, lang, side));
  const count = wordings.reduce((most, variants) => Math.max(most, variants.length), 0);
  if (count === 0 && units.length > 0) {
    const seen = new LanguagesSeen();
    for (const unit of units) seen.add(unit);
    throw seen.explain(lang === undefined ? `no ${side} text in one language` : `no text in ${lang}`, path);
  }
  const [lines = [], ...references] = Array.from({ length: count }, (_, at) =>
    wordings.map((variants) => asOneLine(variants[at]?.text ?? '')),
  );
  const isLabelled = units.some(({ labels }) => labels?.context ?? labels?.key ?? labels?.plural);
  const segments = { lines, references, ...(isLabelled && { labels: units.map(({ labels = {} }) => labels) }) };
  if (units.every(({ document }) => document === undefined)) return segments;
  return { ...segments, marks: units.map(({ document = '', genre }) => ({ id: document, genre })) };
}
