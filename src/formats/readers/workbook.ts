import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';
import { Unzip } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { InputError } from '../../core/errors.js';
import { readBytes } from '../../core/read.js';
import { joinLines } from '../batches.js';
import type { Input } from '../input.js';
import { flatten } from '../spacing.js';
import type { CorpusOptions } from '../types.js';
import { findHeader } from './header.js';

export interface Sheet {
  name: string;
  input: Input;
}

/** In bytes, once unzipped. The whole workbook is held in memory. */
const MAX_WORKBOOK_SIZE = 2 ** 28;

async function holdWorkbook(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  const parts = new Unzip((part) => {
    size += part.originalSize ?? 0;
  });
  for await (const chunk of readBytes(path)) {
    chunks.push(chunk);
    size += chunk.length;
    parts.push(chunk);
    if (size > MAX_WORKBOOK_SIZE)
      throw new InputError(`is larger than the limit of ${MAX_WORKBOOK_SIZE} bytes`, { file: path });
  }
  return Buffer.concat(chunks);
}

function tableOf(path: string, rows: string[][]): Input {
  const lines = stringify(rows, { quoted: true }).split('\n');
  const batches = (): AsyncIterable<string[]> => Readable.from([lines]);
  return { path, format: 'table', lines: batches(), text: joinLines(batches()) };
}

/** The sheets of an xlsx file that have a header, as tables. If none has, the first sheet that is not empty. */
export async function openSheets(path: string, options: CorpusOptions): Promise<Sheet[]> {
  const workbook = await readWorkbook(await holdWorkbook(path)).catch((cause) => {
    throw new InputError('is not a workbook that can be read; save it again as xlsx, with no password', {
      file: path,
      cause,
    });
  });
  const sheets = workbook
    .map(({ sheet, data }) => ({
      name: sheet,
      rows: data.map((row) => row.map((cell) => flatten(String(cell ?? '')))),
    }))
    .filter(({ rows }) => rows.some((cells) => cells.some(Boolean)));
  const headed = sheets.filter(({ rows }) => {
    const header = findHeader(
      rows.filter((cells) => cells.some(Boolean)),
      options,
    );
    return header !== undefined && header.layout.texts.length > 1;
  });
  const read = headed.length > 0 ? headed : sheets.slice(0, 1);
  for (const { name } of sheets.filter((sheet) => !read.includes(sheet))) {
    options.reporter?.warn(`${path}: the sheet "${name}" is not read, as no row names its two languages`);
  }
  return read.map(({ name, rows }) => ({ name, input: tableOf(path, rows) }));
}
