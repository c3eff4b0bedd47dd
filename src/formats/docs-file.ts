import { InputError } from '../core/errors.js';
import { peek } from '../core/peek.js';
import { type ReadOptions, readLineBatches } from '../core/read.js';
import { charactersIn, withMacLineEnds } from './batches.js';
import { layoutOf, looksLikeIds } from './readers/columns.js';
import { SAMPLE_LENGTH, sampleRows } from './readers/quoting.js';
import { flatten, isBlank } from './spacing.js';
import type { DocumentMark } from './types.js';

/** The id written for text of no document, as an empty line would continue the document above. */
const UNMARKED = 'unmarked';

interface MarkColumns {
  id: number;
  genre?: number;
  /** Absent when there is no header. */
  width?: number;
}

const GENRE_FIRST: MarkColumns = { genre: 0, id: 1 };

function cellsOf(line: string, separator: string): string[] {
  const cells = sampleRows(`${line}\n`, separator)[0] ?? [];
  while (cells.at(-1) === '') cells.pop();
  return cells.map((cell) => (cell.includes('""') && line.includes(`"${cell}"`) ? cell.replaceAll('""', '"') : cell));
}

function separatorOf(lines: string[]): string {
  if (lines.some((line) => line.includes('\t'))) return '\t';
  const divides = (separator: string): boolean =>
    2 * lines.filter((line) => line.replace(/"[^"]*"/g, '').includes(separator)).length > lines.length;
  return [';', ','].find(divides) ?? '\t';
}

function namedColumns([titles = [], next]: string[][]): MarkColumns | undefined {
  const { document, id = document, genre } = layoutOf(titles, {});
  const isHeader = id !== undefined && (titles.length === 1 || genre !== undefined) && `${titles}` !== `${next}`;
  return isHeader ? { id: document ?? id, genre, width: titles.length } : undefined;
}

/** A genre has many documents, and it is ids that hold digits and dots. */
function guessColumns(rows: string[][]): MarkColumns | undefined {
  const pairs = rows.filter(([first, second]) => first && second && second !== UNMARKED);
  const [firsts, seconds] = [0, 1].map((at) => [...new Set(pairs.map((cells) => cells[at]))]);
  if (firsts.length < seconds.length || looksLikeIds(seconds)) return GENRE_FIRST;
  if (firsts.length > seconds.length) return looksLikeIds(firsts) ? { id: 0, genre: 1 } : undefined;
  return firsts.length > 0 && firsts.every((cell) => /\d/.test(cell)) ? undefined : GENRE_FIRST;
}

/** `lines` are the first that are not blank. */
function dialectOf(lines: string[]): { separator: string; columns?: MarkColumns } {
  const distinct = [...new Set(lines)];
  const separator = separatorOf(distinct);
  const rowsOf = (some: string[]): string[][] => some.map((line) => cellsOf(line, separator));
  return { separator, columns: namedColumns(rowsOf(lines.slice(0, 2))) ?? guessColumns(rowsOf(distinct)) };
}

export function markLine(document: string = '', genre: string = ''): string {
  const wrapped = (cell: string): string => (cell.startsWith('"') ? `"${cell.replaceAll('"', '""')}"` : cell);
  return (genre && `${wrapped(flatten(genre))}\t`) + wrapped(flatten(document) || UNMARKED);
}

/** The header that a `.docs` file with these first lines needs to be read back as written. Most need none. */
export function headerFor(lines: string[]): string {
  const { separator, columns } = dialectOf(lines);
  return separator === '\t' && columns === GENRE_FIRST ? '' : 'genre\tid\n';
}

/** Streams a mark for each line of a `.docs` file. Equal lines share one mark, and an empty line repeats the last. */
export async function* readMarks(file: string, options: ReadOptions): AsyncGenerator<DocumentMark[]> {
  const source = readLineBatches(file, { ...options, prefersUtf8: true });
  try {
    const { head, all } = await peek(withMacLineEnds(source, /\S/), SAMPLE_LENGTH, charactersIn);
    const sample = head.flat().filter((text) => !isBlank(text));
    const { separator, columns } = dialectOf(sample);
    if (columns === undefined) {
      const advice = 'put the genre first, or add a first row that names the columns genre and id';
      throw new InputError(`seems to have its ids before its genres; ${advice}`, { file });
    }
    const { width = 2 } = columns;
    let line = columns.width === undefined ? 0 : head[0].splice(0, head[0].indexOf(sample[0]) + 1).length;
    let [previous, mark]: [string, DocumentMark] = ['', { id: '' }];
    const markOf = (text: string): DocumentMark => {
      line++;
      if (text === previous) return mark;
      previous = text;
      const cells = cellsOf(text, separator);
      if (cells.length > width) {
        throw new InputError(`expected GENRE<TAB>ID or ID, but found ${cells.length} fields`, { file, line });
      }
      const [id, genre] = [cells[columns.id], cells[columns.genre ?? width]];
      if (id && genre) mark = { id, genre };
      else if (id || genre) mark = { id: id || genre };
      return mark;
    };
    for await (const lines of all) if (lines.length > 0) yield lines.map(markOf);
  } finally {
    await source.return(undefined);
  }
}
