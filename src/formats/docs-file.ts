import { InputError } from '../core/errors.js';
import { peek } from '../core/peek.js';
import { type ReadOptions, readLineBatches } from '../core/read.js';
import { charactersIn, withMacLineEnds } from './batches.js';
import { layoutOf, looksLikeIds } from './readers/columns.js';
import { SAMPLE_LENGTH, sampleRows } from './readers/quoting.js';
import { isBlank } from './spacing.js';
import type { DocumentMark } from './types.js';

/** The id written for text of no document, as an empty line would continue the document above. */
export const UNMARKED = 'unmarked';

interface MarkColumns {
  id: number;
  genre?: number;
  /** Absent when there is no header. */
  width?: number;
}

function cellsOf(line: string, separator: string): string[] {
  const cells = sampleRows(`${line}\n`, separator)[0] ?? [];
  return cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1).map((cell) => cell.replaceAll('""', '"'));
}

function separatorOf(lines: string[]): string {
  if (lines.some((line) => line.includes('\t'))) return '\t';
  const divides = (separator: string): boolean =>
    lines.every((line) => line.replace(/"[^"]*"/g, '').includes(separator));
  return [';', ','].find(divides) ?? '\t';
}

function namedColumns([titles = [], next]: string[][]): MarkColumns | undefined {
  const { document, id = document, genre } = layoutOf(titles, {});
  const isHeader = id !== undefined && (titles.length === 1 || genre !== undefined) && `${titles}` !== `${next}`;
  return isHeader ? { id: document ?? id, genre, width: titles.length } : undefined;
}

/** A genre has many documents, and it is ids that hold digits and dots. */
function guessColumns(rows: string[][], file: string): MarkColumns {
  const pairs = rows.filter(([first, second]) => first && second && second !== UNMARKED);
  const [firsts, seconds] = [0, 1].map((at) => [...new Set(pairs.map((cells) => cells[at]))]);
  if (firsts.length < seconds.length || looksLikeIds(seconds)) return { genre: 0, id: 1 };
  if (looksLikeIds(firsts)) return { id: 0, genre: 1 };
  if (firsts.length === seconds.length) return { genre: 0, id: 1 };
  const advice = 'put the genre first, or add a first row that names the columns genre and id';
  throw new InputError(`has more genres than documents; ${advice}`, { file });
}

/** Streams a mark for each line of a `.docs` file. Equal lines share one mark, and an empty line repeats the last. */
export async function* readMarks(file: string, options: ReadOptions): AsyncGenerator<DocumentMark[]> {
  const source = readLineBatches(file, { ...options, prefersUtf8: true });
  try {
    const { head, all } = await peek(withMacLineEnds(source, /\S/), SAMPLE_LENGTH, charactersIn);
    const sample = head.flat().filter((text) => !isBlank(text));
    const distinct = [...new Set(sample)];
    const separator = separatorOf(distinct);
    const rowsOf = (lines: string[]): string[][] => lines.map((text) => cellsOf(text, separator));
    const columns = namedColumns(rowsOf(sample.slice(0, 2))) ?? guessColumns(rowsOf(distinct), file);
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
