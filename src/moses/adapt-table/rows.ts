import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { InputError } from '../../core/errors.js';
import { MAX_LINE_LENGTH, type ReadOptions, readBytes } from '../../core/read.js';
import { MosesRow, SCORES, SOURCE, TARGET } from '../tables/moses-rows.js';

/** A line of a table, cut after its last score. Its strings hold a character for each byte, so that none changes. */
export interface TableLine {
  head: string;
  /** With the line end. */
  tail: string;
  /** Absent for a blank line. */
  row?: { source: string[]; target: string[]; scores: number };
}

const UTF8_MARK = '\xef\xbb\xbf';

async function* byteLines(file: string): AsyncGenerator<string[]> {
  let unfinished: string | undefined;
  for await (const bytes of readBytes(file)) {
    if (unfinished === undefined && getBOMEncoding(bytes)?.startsWith('utf-16')) {
      throw new InputError('the table is in UTF-16, which Moses cannot read; save it as UTF-8', { file });
    }
    if (unfinished === undefined && bytes[0] === 0x1f && bytes[1] === 0x8b) {
      throw new InputError('the table is zipped; end its name in .gz', { file });
    }
    const lines = bytes.toString('latin1').split('\n');
    lines[0] = (unfinished ?? '') + lines[0];
    if (lines[0].length > MAX_LINE_LENGTH)
      throw new InputError(`a line is longer than ${MAX_LINE_LENGTH} bytes`, { file });
    unfinished = lines.pop();
    yield lines.map((line) => `${line}\n`);
  }
  if (unfinished) yield [unfinished];
}

/** The lines of a Moses phrase table in batches. Every row must have as many scores as the first. */
export async function* readTableLines(file: string): AsyncGenerator<TableLine[]> {
  const row = new MosesRow();
  let line = 0;
  let scores: number | undefined;
  const cut = (text: string): TableLine => {
    const start = line++ === 0 && text.startsWith(UTF8_MARK) ? UTF8_MARK.length : 0;
    let end = text.length;
    while (end > start && ' \t\r\n'.includes(text[end - 1])) end--;
    if (end === start) return { head: text, tail: '' };
    const content = text.slice(start, end);
    if (content.includes('\r'))
      throw new InputError('Moses needs lines that end in LF, and these end in CR', { file, line });
    row.parse(content, scores, { file, line });
    scores = row.lengthOf(SCORES);
    if (scores === 0) throw new InputError('the row has no scores', { file, line });
    end = start + row.endOf(SCORES, scores - 1);
    const [source, target] = [row.wordsOf(SOURCE), row.wordsOf(TARGET)];
    return { head: text.slice(0, end), tail: text.slice(end), row: { source, target, scores } };
  };
  for await (const lines of byteLines(file)) yield lines.map(cut);
  if (scores === undefined) throw new InputError('the table has no rows', { file });
}

/** Turns a token of a `TableLine` into its text, without the further factors of a factored table. */
export function tokenDecoder({ encoding }: ReadOptions): (token: string) => string {
  const decoder = new TextDecoder(encoding);
  return (token) => {
    const bytes = Buffer.from(token, 'latin1');
    // A table is often in UTF-8 even when the corpus is not.
    const text = isUtf8(bytes) ? bytes.toString() : decoder.decode(bytes);
    return /^([^|]+)\|./.exec(text)?.[1] ?? text;
  };
}
