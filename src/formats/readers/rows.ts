import { InputError } from '../../core/errors.js';
import { charactersIn, peek } from '../batches.js';
import { checkLength, MAX_UNIT_LENGTH } from '../limits.js';
import { countLineBreaks, isBlank, trimSpaces } from '../spacing.js';

export interface Row {
  cells: string[];
  line: number;
}

/** Characters that decide the separator, the quoting and the header. */
export const SAMPLE_LENGTH = 2 ** 18;
const MAX_COLUMNS = 2 ** 14;

/** Splits a sample the forgiving way, only to compare separators and find the header. */
export function sampleRows(sample: string, separator: string): string[][] {
  const cell = new RegExp(` *"((?:[^"]|"")*)" *(?=[${separator}\n]|$)|[^${separator}\n]*`, 'y');
  const rows: string[][] = [[]];
  for (; cell.lastIndex < sample.length; cell.lastIndex++) {
    const [plain, quoted] = cell.exec(sample) as RegExpExecArray;
    rows[rows.length - 1].push(trimSpaces(quoted ?? plain));
    if (sample[cell.lastIndex] === '\n') rows.push([]);
  }
  return rows.filter((cells) => cells.some((text) => text !== ''));
}

const sampleOf = (lines: string[]): string => `${lines.join('\n')}\n`.slice(0, 4 * SAMPLE_LENGTH);

/** Whether quotes in tab-separated lines are a spreadsheet's wrapping. In the TSV of MT tools they are text. */
export function isQuotedTsv(lines: string[]): boolean {
  const sample = sampleOf(lines);
  const [wrapped, bare]: string[][] = [[], []];
  for (const match of sample.matchAll(/"((?:[^"]|"")*)"(?=[\t\n])|[^\t\n]+/g)) {
    // The sample may end within a wrapped cell.
    const isCut = sample.length >= SAMPLE_LENGTH && /^"(?:[^"]|"")*$/.test(sample.slice(match.index));
    if (isCut) break;
    if (match[1] !== undefined) wrapped.push(match[1]);
    else if (match[0].includes('"')) return false;
    else bare.push(match[0]);
  }
  if (wrapped.length === 0) return false;
  const widths = new Set(lines.filter((line) => !isBlank(line)).map((line) => line.split('\t').length));
  const needsWrapping = (text: string): boolean => text.includes('""') || (widths.size > 1 && /[\t\n]/.test(text));
  const hasComma = (text: string): boolean => text.includes(',');
  const wrapsAllText =
    bare.every((text) => !/\p{L}/u.test(text)) || (wrapped.length > 3 && bare.length < lines[0].split('\t').length + 2);
  return wrapped.some(needsWrapping) || wrapsAllText || (wrapped.every(hasComma) && !bare.some(hasComma));
}

function splitPlain(text: string, separator: string, file: string, line: number): Row {
  checkLength('the row', text.length, MAX_UNIT_LENGTH, { file, line });
  return { cells: text.split(separator, MAX_COLUMNS + 1), line };
}

async function* quotedRows(
  batches: AsyncIterable<string[]>,
  {
    separator,
    file,
    linesBefore,
    hasBareQuotes,
  }: { separator: string; file: string; linesBefore: number; hasBareQuotes: boolean },
): AsyncGenerator<Row[]> {
  const { CsvError, parse } = await import('csv-parse');
  let line = linesBefore + 1;
  const rows: Row[] = [];
  const parser = parse({
    delimiter: separator,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: hasBareQuotes,
    trim: separator !== '\t' && !hasBareQuotes,
    max_record_size: MAX_UNIT_LENGTH,
    on_record: (cells: string[]): null => {
      rows.push({ cells, line });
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
    if (cause.code === 'CSV_MAX_RECORD_SIZE')
      checkLength('the row, which may lack a closing quote,', Infinity, MAX_UNIT_LENGTH, { file, line });
    const problem =
      cause.code === 'CSV_QUOTE_NOT_CLOSED'
        ? 'a quoted cell is not closed'
        : 'a quote is out of place; wrap the cell in quotes and double those inside it';
    throw new InputError(problem, { file, line, cause });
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
    const unwrapped = sampleOf(head.flat()).replace(
      new RegExp(`(?<=^|[${separator}\n]) *"(?:[^"]|"")*(?:"|$)`, 'g'),
      '\0',
    );
    const hasBareQuotes =
      new RegExp(`(?:^|[${separator}\n])[^${separator}\n\0"]+"`).test(unwrapped) &&
      !new RegExp(`\0 *[^ ${separator}\n]`).test(unwrapped);
    return yield* quotedRows(all, { separator, file, linesBefore, hasBareQuotes });
  }
}

async function* prepend<Item>(first: Item, rest: AsyncIterable<Item>): AsyncGenerator<Item> {
  yield first;
  yield* rest;
}
