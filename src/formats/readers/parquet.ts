import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { decompress } from 'fzstd';
import {
  asyncBufferFromFile,
  type Compressors,
  type ParquetParsers,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from 'hyparquet';
import { explainFileError, InputError } from '../../core/errors.js';
import { isoTime } from '../parquet-time.js';
import type { Field, ReaderOptions, Unit } from '../types.js';
import { type DataRecord, recordReader } from './records.js';
import { RecordSieve } from './rejects.js';

const BATCH_ROWS = 256;
const EXACT_DIGITS = 15;

const compressors: Compressors = {
  GZIP: (bytes) => gunzipSync(bytes),
  BROTLI: (bytes) => brotliDecompressSync(bytes),
  ZSTD: (bytes) => decompress(bytes),
};
/** A `Date` would lose all below a millisecond. */
const parsers: Partial<ParquetParsers> = {
  timestampFromMilliseconds: (count) => isoTime(count, 'MILLIS'),
  timestampFromMicroseconds: (count) => isoTime(count, 'MICROS'),
  timestampFromNanoseconds: (count) => isoTime(count, 'NANOS'),
  dateFromDays: (days) => new Date(days * 86_400_000).toISOString().split('T')[0],
};

function jsonOf(value: unknown): string {
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && !Number.isFinite(value)) return `"${value}"`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  if (value instanceof Uint8Array) return `"${Buffer.from(value).toString('base64')}"`;
  if (Array.isArray(value)) return `[${value.map(jsonOf)}]`;
  return `{${Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}:${jsonOf(inner)}`)}}`;
}

/** Holds one row group at a time. A unit's `line` is its row. */
export async function* readParquet(path: string, options: ReaderOptions): AsyncGenerator<Unit[]> {
  const fail = (cause: Error): never => {
    const known = explainFileError(cause, path);
    throw known === cause
      ? new InputError(`cannot be read as Parquet: ${cause.message}`, { file: path, cause })
      : known;
  };
  const file = await asyncBufferFromFile(path).catch(fail);
  const metadata = await parquetMetadataAsync(file).catch(fail);
  const columns = parquetSchema(metadata).children;
  const rounded = metadata.schema.find(({ precision = 0 }) => precision > EXACT_DIGITS);
  if (rounded && options.keepFields) {
    options.reporter?.warn(`${path}: the decimals of "${rounded.name}" keep only ${EXACT_DIGITS} digits`);
  }
  const [read, sieve] = [recordReader(path, options), new RecordSieve(options)];
  const unitOf = (row: DataRecord, line: number): Unit => {
    const unit = read(row, line);
    if (options.keepFields) {
      unit.fields = columns.map((column): Field => [column.element.name, jsonOf(row[column.element.name]), column]);
    }
    return unit;
  };
  let line = 0;
  for (const group of metadata.row_groups) {
    const range = { rowStart: line, rowEnd: line + Number(group.num_rows) };
    const rows = await parquetReadObjects({ file, metadata, compressors, parsers, utf8: false, ...range }).catch(fail);
    for (let at = 0; at < rows.length; at += BATCH_ROWS) {
      yield rows.slice(at, at + BATCH_ROWS).flatMap((row) =>
        sieve.sift(
          () => [unitOf(row, ++line)],
          () => jsonOf(row),
        ),
      );
    }
  }
  sieve.finish();
}
