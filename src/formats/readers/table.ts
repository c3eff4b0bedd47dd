import { describePlace, InputError } from '../../core/errors.js';
import { peek } from '../../core/peek.js';
import { detectLanguage } from '../../text/detect-language.js';
import { directionInName, languageMatch } from '../languages.js';
import { isBlank, trimSpaces } from '../spacing.js';
import type { Field, ReaderOptions, Unit } from '../types.js';
import { type Layout, layoutOf, looksLikeIds, unitOf } from './columns.js';
import { filledCells, findHeader, titleRowCount } from './header.js';
import { RecordSieve } from './rejects.js';
import type { Row } from './rows.js';
import { confirmLayout, isProse } from './text-field.js';

export const SAMPLE_ROWS = 200;
const NAME_THE_COLUMNS = 'add a first row that names them: source and target, their languages, or text';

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

/** Row numbers, scores and empty columns are not text. */
const holdsText = (rows: Row[], at: number): boolean =>
  rows.some(({ cells }) => /^e|[^-+\d.,\se]/i.test(cells[at] ?? ''));

/** Without a header, a first column of single words may as well be ids or labels. */
function guessDocumentLayout(rows: Row[], columns: number[], file: string, options: ReaderOptions): Layout | undefined {
  if (columns.length === 1) return { texts: [{ at: columns[0], role: 'only' }] };
  const phrases = rows.filter(({ cells }) => isProse(cells[columns[0]] ?? ''));
  const isBilingual = columns.length === 2 && (2 * phrases.length > rows.length || directionInName(file, options));
  if (!isBilingual) return undefined;
  if (options.from === undefined || directionInName(file, options)) return twoColumns(columns, file, options);
  const languages = columns.map((at) => detectLanguage(rows.map(({ cells }) => cells[at]).join(' ')));
  const [isFirst, isSecond] = languages.map((language) => languageMatch(options.from, language) > 0);
  const layout = twoColumns(columns, file, options);
  if (isSecond && !isFirst) layout.texts[1].language = options.from;
  return layout;
}

function guessLayout(rows: Row[], width: number, file: string, options: ReaderOptions): Layout {
  const columns = Array.from({ length: width }, (_, at) => at).filter((at) => holdsText(rows, at));
  const { texts, ...labels } = layoutOf(rows[0].cells.map(trimSpaces), options);
  const labelCount = Object.keys(labels).length;
  if (options.purpose === 'documents' ? labelCount > 0 : width > 2 && labelCount > 0 && labelCount + texts.length > 1) {
    const wanted = options.purpose === 'documents' ? 'text, or use --text-field' : 'source and target, or by language';
    throw new InputError(`by its title, no column holds the text; name them ${wanted}`, { file, line: rows[0].line });
  }
  if (options.purpose === 'documents') {
    const layout = guessDocumentLayout(rows, columns, file, options);
    if (layout) return layout;
  } else if (width === 2) return twoColumns([0, 1], file, options);
  else if (columns.length === 2) return twoColumns(columns, file, options);
  else if (columns.length > 2 && options.purpose === 'glossary') {
    // Further columns are remarks, unless the terms may start after an id.
    const hasIds = columns.slice(0, 2).some((at) => looksLikeIds(rows.map(({ cells }) => trimSpaces(cells[at] ?? ''))));
    if (!hasIds) return twoColumns(columns, file, options);
  }
  const problem =
    width === 1 ? 'no separator divides the rows into columns' : `cannot tell which of ${width} columns hold the text`;
  throw new InputError(`${problem}; ${NAME_THE_COLUMNS}`, { file, line: rows[0].line });
}

/** A header of plain `source` and `target` leaves their languages to the file name. */
function withDirection(layout: Layout, file: string, options: ReaderOptions): Layout {
  const { texts, sourceLanguage, targetLanguage } = layout;
  const columns = ['source', 'target'].flatMap((role) => texts.find((column) => column.role === role)?.at ?? []);
  const statesLanguages = texts.some(({ language }) => language) || (sourceLanguage ?? targetLanguage) !== undefined;
  if (statesLanguages || texts.length !== 2 || columns.length !== 2) return layout;
  return { ...layout, ...twoColumns(columns, file, options) };
}

/** An empty row below them sets lone cells apart as a title, whatever the table holds. */
function rowsSetApart(rows: Row[]): number {
  const count = rows.findIndex(({ cells }) => filledCells(cells) > 1);
  return count > 0 && rows[count].line > rows[count - 1].line + 1 ? count : 0;
}

/** A row such as `Deutsch, English` may be one more pair, and then those above it are no titles. */
function refusePairsAbove(rows: Row[], at: number, { texts }: Layout, file: string): void {
  const isPair = ({ cells }: Row): boolean =>
    texts.every((column) => /^\S/.test(cells[column.at] ?? '')) && !cells[0].endsWith(':');
  const pairs = texts.length > 1 ? rows.slice(0, at).filter(isPair) : [];
  if (pairs.length === 0 || (pairs.length === 1 && rows[at].line > pairs[0].line + at)) return;
  const advice = `if it is a header, delete the rows above it; if not, ${NAME_THE_COLUMNS}`;
  throw new InputError(`this row names columns, but line ${pairs[0].line} looks like a pair; ${advice}`, {
    file,
    line: rows[at].line,
  });
}

export function usualWidth(rows: string[][]): number {
  const counts = new Map<number, number>([[1, 0]]);
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  // One column comes first, so it loses a tie.
  return [...counts].reduce((best, next) => (next[1] > best[1] - Number(best[0] === 1) ? next : best))[0];
}

async function* withoutEmptyRows(batches: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
  for await (const rows of batches) yield rows.filter(({ cells }) => !cells.every(isBlank));
}

export async function* readTable(
  batches: AsyncIterable<Row[]>,
  file: string,
  options: ReaderOptions,
): AsyncGenerator<Unit[]> {
  // Ten batches are enough, however few and long their rows.
  const weight = ({ length }: Row[]): number => length && Math.max(length, SAMPLE_ROWS / 10);
  const { head, all } = await peek(withoutEmptyRows(batches), SAMPLE_ROWS, weight);
  const sample = head.flat().slice(0, SAMPLE_ROWS);
  if (sample.length === 0) return;
  const sampleCells = sample.map(({ cells }) => cells);
  const header = findHeader(sampleCells, options);
  if (!header && options.textField !== undefined) {
    throw new InputError(`no column has the title "${options.textField}"`, { file, line: sample[0].line });
  }
  if (header) refusePairsAbove(sample, header.at, header.layout, file);
  const skipped = header ? header.at + 1 : rowsSetApart(sample) || titleRowCount(sampleCells);
  const lastSkippedLine = sample[skipped - 1]?.line ?? 0;
  if (!header && skipped > 0) options.reporter?.note(`${describePlace(file, lastSkippedLine)}: taken for a title`);
  const width = header ? sampleCells[header.at].length : usualWidth(sampleCells.slice(skipped));
  const titles = header ? sampleCells[header.at].map(trimSpaces) : [];
  let layout = header
    ? withDirection(header.layout, file, options)
    : guessLayout(sample.slice(skipped), width, file, options);
  if (header && options.purpose === 'documents') {
    layout = confirmLayout(layout, titles, sampleCells.slice(skipped), options, { file, line: lastSkippedLine });
  }
  const needed = layout.texts.reduce((most, { at }) => Math.max(most, at + 1), 0);
  const allowsRemarks = options.purpose === 'glossary' && !header;

  const toUnit = ({ cells, line }: Row): Unit => {
    const fail = (advice: string): never => {
      throw new InputError(`expected ${width} columns, but found ${cells.length}${advice}`, { file, line });
    };
    if (cells.length < needed) fail(line === sample[0].line ? '; a title needs a header or an empty row below it' : '');
    if (cells.length > width && !allowsRemarks && filledCells(cells.slice(width)) > 0) {
      fail('; quote any cell that holds the separator');
    }
    const cell = (at: number): string => trimSpaces(cells[at] ?? '');
    const unit = unitOf(layout, cell, line);
    if (options.purpose === 'glossary') {
      const isTerm = (at: number): boolean => layout.texts.some((column) => column.at === at);
      unit.fields = cells.flatMap((_, at): Field[] =>
        isTerm(at) ? [] : [[titles[at] ?? '', JSON.stringify(cell(at))]],
      );
    } else if (options.keepFields && header) {
      unit.fields = titles.flatMap((title, at): Field[] =>
        title === '' && cell(at) === '' ? [] : [[title || `column_${at + 1}`, JSON.stringify(cells[at] ?? '')]],
      );
    }
    return unit;
  };
  const sieve = new RecordSieve(options);
  const sift = (row: Row): Unit[] =>
    sieve.sift(
      () => [toUnit(row)],
      () => JSON.stringify(row.cells),
    );
  for await (const rows of all) {
    const body = rows.filter(({ line }) => line > lastSkippedLine);
    yield options.onReject ? body.flatMap(sift) : body.map(toUnit);
  }
  sieve.finish();
}
