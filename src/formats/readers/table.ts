import { describePlace, InputError } from '../../core/errors.js';
import { peek } from '../batches.js';
import { directionInName, isRequested, languageMatch } from '../languages.js';
import { isBlank, trimSpaces } from '../spacing.js';
import type { LanguagePair, ReaderOptions, Unit } from '../types.js';
import { type Layout, layoutOf, unitOf } from './columns.js';
import type { Row } from './rows.js';

export const SAMPLE_ROWS = 200;
const MAX_TITLE_ROWS = 20;

const filledCells = (cells: string[]): number => cells.filter((cell) => !isBlank(cell)).length;

/** How surely a row is a header: 2 if it cannot be data, 1 if it is likely a header, else 0. */
function headerStrength({ texts, ...labels }: Layout, cells: string[], languages: LanguagePair): number {
  const has = (role: string): boolean => texts.some((column) => column.role === role);
  const known = texts.length + Object.keys(labels).length;
  if (has('source') && has('target')) return 2;
  // "Text, text" and "content, Inhalt" are entries of a glossary.
  if (has('only')) return known > 1 || filledCells(cells) !== 2 || !(languages.from && languages.to) ? 1 : 0;
  const tags = texts.flatMap(({ language }) => language ?? []);
  const distinct = tags.filter((tag, at) => tags.findIndex((other) => languageMatch(other, tag) === 3) === at);
  if (distinct.filter((tag) => isRequested(tag, languages)).length > 1) return 2;
  return distinct.length > 1 || (distinct.length === 1 && tags.length === 1 && (known > 1 || filledCells(cells) === 1))
    ? 1
    : 0;
}

/** The header among the first rows, none of them empty. Rows above it are titles. */
export function findHeader(rows: string[][], languages: LanguagePair): { at: number; layout: Layout } | undefined {
  const candidates = rows.slice(0, MAX_TITLE_ROWS).map((cells, at) => {
    const layout = layoutOf(cells.map(trimSpaces), languages);
    const isUnderTitles = rows.slice(0, at).every((above) => filledCells(above) < filledCells(cells));
    const strength = headerStrength(layout, cells, languages);
    return { at, layout, strength: strength === 2 || isUnderTitles ? strength : 0, width: filledCells(cells) };
  });
  const likely = candidates.filter(({ strength }) => strength > 0);
  const widest = rows.slice(0, MAX_TITLE_ROWS).reduce((most, cells) => Math.max(most, filledCells(cells)), 0);
  // A lone word above a wider table is its title, whatever it says.
  return likely.find(({ strength }) => strength === 2) ?? likely.find(({ width }) => width > 1 || widest === 1);
}

/** Two columns are the source and target, in the order that the file name gives, if it gives one. */
export function twoColumns(columns: number[], file: string, options: ReaderOptions): Layout {
  const [first, second] = directionInName(file, options) ?? [];
  if (languageMatch(options.to, first) > 0) {
    options.reporter?.note(`${describePlace(file)}: going by its name, ${first} comes first and ${second} second`);
  }
  return {
    texts: [
      { at: columns[0], role: 'source', language: first },
      { at: columns[1], role: 'target', language: second },
    ],
  };
}

function guessLayout(rows: Row[], width: number, file: string, options: ReaderOptions): Layout {
  if (width === 2) return twoColumns([0, 1], file, options);
  // Columns of row numbers or scores, and empty ones, are not text.
  const holdsText = (at: number): boolean => rows.some(({ cells }) => /[^-+\d.,\se]|^e/i.test(cells[at] ?? ''));
  const columns = Array.from({ length: width }, (_, at) => at).filter(holdsText);
  if (columns.length === 2 || (columns.length > 2 && options.hasRemarks)) return twoColumns(columns, file, options);
  const advice = 'add a first row that names them: source and target, their languages, or text';
  throw new InputError(`cannot tell which of ${width} columns hold the text; ${advice}`, { file, line: rows[0].line });
}

export function usualWidth(rows: string[][]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  return [...counts].reduce(
    (best, next) => (next[1] > best[1] || (next[1] === best[1] && best[0] === 1) ? next : best),
    [0, 0],
  )[0];
}

async function* withoutEmptyRows(batches: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
  for await (const rows of batches) yield rows.filter(({ cells }) => !cells.every(isBlank));
}

export async function* readTable(
  batches: AsyncIterable<Row[]>,
  file: string,
  options: ReaderOptions,
): AsyncGenerator<Unit[]> {
  const { head, all } = await peek(withoutEmptyRows(batches), SAMPLE_ROWS);
  const sample = head.flat().slice(0, SAMPLE_ROWS);
  if (sample.length === 0) return;
  const sampleCells = sample.map(({ cells }) => cells);
  const header = findHeader(sampleCells, options);
  const width = header ? sampleCells[header.at].length : usualWidth(sampleCells);
  const layout = header?.layout ?? guessLayout(sample, width, file, options);
  const headerLine = header ? sample[header.at].line : 0;
  const needed = layout.texts.reduce((most, { at }) => Math.max(most, at + 1), 0);
  const allowsMore = options.hasRemarks && !header;

  const toUnit = ({ cells, line }: Row): Unit => {
    if (cells.length < needed || (cells.length > width && !allowsMore && filledCells(cells.slice(width)) > 0)) {
      const advice =
        cells.length > width
          ? '; quote any cell that holds the separator'
          : !header && line === sample[0].line
            ? '; a title needs a header row below it'
            : '';
      throw new InputError(`expected ${width} columns, but found ${cells.length}${advice}`, { file, line });
    }
    return unitOf(layout, (at) => trimSpaces(cells[at] ?? ''), line);
  };
  for await (const rows of all) yield rows.filter(({ line }) => line > headerLine).map(toUnit);
}
