import { InputError } from '../../core/errors.js';
import { peek } from '../../core/peek.js';
import { charactersIn } from '../batches.js';
import { checkLength, MAX_COLUMNS, MAX_UNIT_LENGTH } from '../limits.js';
import { countLineBreaks } from '../spacing.js';
import { hasBareQuotes, isQuotedTsv, SAMPLE_LENGTH } from './quoting.js';

export interface Row {
  cells: string[];
  line: number;
}

interface Dialect {
  separator: string;
  allowsBareQuotes: boolean;
}

const CSV_FAULTS: ReadonlyMap<string, string> = new Map([
  ['CSV_QUOTE_NOT_CLOSED', 'a quoted cell is not closed'],
  [
    'CSV_MAX_RECORD_SIZE',
    `the row is longer than the limit of ${MAX_UNIT_LENGTH} characters, or a quote is not closed`,
  ],
]);
const STRAY_QUOTE = 'a quote is out of place; wrap the cell in quotes and double those inside it';

function checkedRow(cells: string[], file: string, line: number): Row {
  if (cells.length > MAX_COLUMNS) throw new InputError(`more than ${MAX_COLUMNS} columns`, { file, line });
  return { cells, line };
}

function splitPlain(text: string, separator: string, file: string, line: number): Row {
  checkLength('the row', text.length, MAX_UNIT_LENGTH, { file, line });
  return checkedRow(text.split(separator, MAX_COLUMNS + 1), file, line);
}

async function* quotedRows(
  batches: AsyncIterable<string[]>,
  { separator, allowsBareQuotes }: Dialect,
  file: string,
  firstLine: number,
): AsyncGenerator<Row[]> {
  const { CsvError, parse } = await import('csv-parse');
  let line = firstLine;
  const rows: Row[] = [];
  const parser = parse({
    delimiter: separator,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: allowsBareQuotes,
    trim: separator !== '\t' && !allowsBareQuotes,
    max_record_size: MAX_UNIT_LENGTH,
    on_record: (cells: string[]): null => {
      rows.push(checkedRow(cells, file, line));
      line += cells.reduce((count, cell) => count + countLineBreaks(cell), 1);
      return null;
    },
  });
  // Faults arrive through the callbacks below.
  parser.on('error', () => {});
  const feed = (text?: string): Promise<unknown> =>
    new Promise((settle) => (text === undefined ? parser.end(settle) : parser.write(text, settle)));
  const take = (cause: unknown): Row[] => {
    if (!cause) return rows.splice(0);
    if (!(cause instanceof CsvError)) throw cause;
    throw new InputError(CSV_FAULTS.get(cause.code) ?? STRAY_QUOTE, { file, line, cause });
  };
  for await (const lines of batches) {
    for (const text of lines) checkLength('a row', text.length, MAX_UNIT_LENGTH, { file, line });
    yield take(await feed(`${lines.join('\n')}\n`));
  }
  yield take(await feed());
}

/** The rows of a table. Lines are simply split until the first quote shows how the file uses quotes. */
export async function* readRows(
  batches: AsyncGenerator<string[]>,
  separator: string,
  file: string,
): AsyncGenerator<Row[]> {
  let linesBefore = 0;
  const split = (lines: string[]): Row[] => lines.map((text) => splitPlain(text, separator, file, ++linesBefore));
  for await (const lines of batches) {
    if (!lines.some((text) => text.includes('"'))) {
      yield split(lines);
      continue;
    }
    const { head, all } = await peek(prepend(lines, batches), SAMPLE_LENGTH, charactersIn);
    if (separator === '\t' && !isQuotedTsv(head.flat())) {
      for await (const rest of all) yield split(rest);
      return;
    }
    const dialect = { separator, allowsBareQuotes: hasBareQuotes(head.flat(), separator) };
    return yield* quotedRows(all, dialect, file, linesBefore + 1);
  }
}

async function* prepend<Item>(first: Item, rest: AsyncIterable<Item>): AsyncGenerator<Item> {
  yield first;
  yield* rest;
}
