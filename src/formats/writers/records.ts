import { InputError } from '../../core/errors.js';
import type { Spool, StartSpool } from '../../core/spool.js';
import type { Append } from '../../core/write.js';
import { MAX_COLUMNS } from '../limits.js';
import { jsonLine } from '../records.js';
import type { Field } from '../types.js';

export type RecordFormat = 'json' | 'csv' | 'tsv' | 'parquet';

export interface RecordWriter {
  /** Makes room for the fields of a record that need not be written. */
  declare(record: Field[]): void;
  write(records: Field[][]): Promise<void>;
  finish(): Promise<void>;
}

/** A format that states its columns first. Any record may add one, so it sees all before it writes any. */
export interface Tabular {
  observe(record: Field[]): void;
  encode(batches: AsyncIterable<Field[][]>): AsyncIterable<string | Uint8Array>;
}

async function delimited(format: 'csv' | 'tsv'): Promise<Tabular> {
  const { csvRow, tsvRow } = await import('../csv.js');
  const row = format === 'csv' ? csvRow : tsvRow;
  const titles = new Set<string>();
  const cellOf = (json = 'null'): string | number | null => {
    const isPlain = json.startsWith('"') || json === 'null' || String(Number(json)) === json;
    return isPlain ? JSON.parse(json) : json;
  };
  const line = (record: Field[]): string => {
    const values = new Map(record.map(([name, json]) => [name, json]));
    return `${row([...titles].map((title) => cellOf(values.get(title))))}\n`;
  };
  return {
    observe(record) {
      for (const [name] of record) titles.add(name);
    },
    async *encode(batches) {
      yield `${row([...titles])}\n`;
      for await (const records of batches) yield records.map(line).join('');
    },
  };
}

function inTwoPasses(table: Tabular, append: Append, spool: Spool<Field[]>): RecordWriter {
  const names = new Set<string>();
  const declare = (record: Field[]): void => {
    for (const [name] of record) names.add(name);
    if (names.size > MAX_COLUMNS) throw new InputError(`the records have over ${MAX_COLUMNS} fields; write JSON Lines`);
    table.observe(record);
  };
  return {
    declare,
    write(records) {
      for (const record of records) declare(record);
      return spool.add(records);
    },
    async finish() {
      for await (const chunk of table.encode(spool.read())) await append(chunk);
    },
  };
}

export async function recordWriter(
  format: RecordFormat,
  append: Append,
  startSpool: StartSpool,
): Promise<RecordWriter> {
  if (format === 'json') {
    return { declare() {}, write: (records) => append(records.map(jsonLine).join('')), async finish() {} };
  }
  const table = format === 'parquet' ? (await import('./parquet.js')).parquetTable() : await delimited(format);
  return inTwoPasses(table, append, startSpool());
}
