import { isAscii, isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { explainFileError, InputError, UsageError } from './errors.js';
import { peek } from './peek.js';

export interface ReadOptions {
  encoding?: string;
  /** For a file that comes with the text, and so may not share its `encoding`: valid UTF-8 is read as such. */
  prefersUtf8?: boolean;
}

/** In UTF-16 units. A JSON Lines record may hold a whole book, so the limit is generous. */
export const MAX_LINE_LENGTH = 2 ** 26;
const CHUNK_BYTES = 2 ** 18;
const UTF8_MARK_BYTES = 3;
const MOST_BYTES_PER_UNIT = 3;
const LINE_FEED = 10;

export const isGzipPath = (path: string): boolean => /\.gz$/i.test(path);
export const isZstdPath = (path: string): boolean => /\.zstd?$/i.test(path);
export const withoutCompression = (path: string): string => path.replace(/\.(?:gz|zstd?)$/i, '');

export const isFolder = async (path: string): Promise<boolean> =>
  path !== '-' && ((await stat(path).catch(() => undefined))?.isDirectory() ?? false);

/** The bytes of a file, unpacked if its name ends in `.gz` or `.zst`. `-` is standard input. */
export async function* readBytes(path: string): AsyncGenerator<Buffer> {
  const zstd = isZstdPath(path) ? await import('./zstd.js') : undefined;
  const chunks = path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  try {
    if (zstd) yield* zstd.decompress(chunks, path);
    else yield* isGzipPath(path) ? pipeline(chunks, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : chunks;
  } catch (error) {
    throw explainFileError(error, path);
  }
}

function countLineFeeds(text: string, end: number = text.length): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** `line` is where `bytes` start. */
function encodingFault(bytes: Uint8Array, encoding: string, file: string, line: number, cause: unknown): InputError {
  // Searching from 3 passes over the tail of a character that began in the chunk before.
  const lenient = new TextDecoder(encoding).decode(bytes);
  const place = { file, line: line + countLineFeeds(lenient, lenient.indexOf('\uFFFD', 3)), cause };
  const advice = 'name its encoding with --encoding, such as --encoding windows-1252';
  return new InputError(`not valid ${encoding} text; ${advice}`, place);
}

/** A chunk may end within a character. */
function showsUtf8(chunk: Buffer): boolean {
  const text = new StringDecoder().write(chunk);
  return /[^\0-\x7f]/.test(text) && !text.includes('\uFFFD');
}

async function* decodeChunks(
  chunks: AsyncIterable<Buffer>,
  file: string,
  options: ReadOptions,
): AsyncGenerator<string> {
  const { encoding = 'utf-8', prefersUtf8 } = options;
  if (!normalizeEncoding(encoding)) throw new UsageError(`unknown encoding "${encoding}"`);
  // Adds the large tables of the Chinese, Japanese and Korean encodings.
  if (encoding !== 'utf-8') await import('@exodus/bytes/encoding.js');
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let line = 1;
  const decode = (bytes: Uint8Array, stream: boolean): string => {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true });
    try {
      return decoder.decode(bytes, { stream });
    } catch (cause) {
      throw encodingFault(bytes, decoder.encoding, file, line, cause);
    }
  };
  let isUndecided = prefersUtf8;
  for await (const bytes of chunks) {
    if (isUndecided && showsUtf8(bytes)) decoder = new TextDecoder('utf-8', { fatal: true });
    isUndecided &&= isAscii(bytes);
    const text = decode(bytes, true);
    line += countLineFeeds(text);
    yield text;
  }
  decode(new Uint8Array(0), false);
}

/** The text of a file in chunks of any size. A byte order mark wins over `encoding`; invalid bytes are an error. */
export function readText(path: string, options: ReadOptions = {}): AsyncGenerator<string> {
  return decodeChunks(readBytes(path), path, options);
}

/** The same text in UTF-8. A file that should be so already passes as it is, and its lines need `checkUtf8`. */
export async function* readAsUtf8(path: string, { encoding = 'utf-8' }: ReadOptions = {}): AsyncGenerator<Buffer> {
  const { head, all } = await peek(readBytes(path), UTF8_MARK_BYTES);
  const mark = getBOMEncoding(Buffer.concat(head));
  if (normalizeEncoding(encoding) !== 'utf-8' || (mark !== null && mark !== 'utf-8')) {
    for await (const text of decodeChunks(all, path, { encoding })) yield Buffer.from(text);
    return;
  }
  let skipped = mark === null ? 0 : UTF8_MARK_BYTES;
  for await (const bytes of all) {
    yield bytes.subarray(skipped);
    skipped = Math.max(0, skipped - bytes.length);
  }
}

/** `lines` are whole, and start at `line`. */
export function checkUtf8(lines: Uint8Array, file: string, line: number): void {
  if (!isUtf8(lines)) throw encodingFault(lines, 'utf-8', file, line, new TypeError('invalid UTF-8'));
}

const withoutCarriageReturn = (line: string): string => (line.endsWith('\r') ? line.slice(0, -1) : line);

const longLine = (file: string, line: number): InputError =>
  new InputError(`the line is longer than ${MAX_LINE_LENGTH} characters`, { file, line });

/** The lines of a file in batches. Only LF or CRLF ends a line, and an unterminated last line counts. */
export async function* readLineBatches(path: string, options: ReadOptions = {}): AsyncGenerator<string[]> {
  let unfinished = '';
  let linesRead = 0;
  for await (const text of readText(path, options)) {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    if (lines[0].length > MAX_LINE_LENGTH) throw longLine(path, linesRead + 1);
    unfinished = lines.pop() as string;
    linesRead += lines.length;
    if (lines.length > 0) yield lines.map(withoutCarriageReturn);
  }
  if (unfinished !== '') yield [withoutCarriageReturn(unfinished)];
}

/** The same lines as bytes that are yet to pass `checkUtf8`, so that one invalid line need not end the reading. */
export async function* readRawLines(path: string, options: ReadOptions): AsyncGenerator<Buffer[]> {
  const unfinished: Buffer[] = [];
  let [linesRead, held] = [0, 0];
  for await (const bytes of readAsUtf8(path, options)) {
    const lines: Buffer[] = [];
    let start = 0;
    for (let end = bytes.indexOf(LINE_FEED); end >= 0; end = bytes.indexOf(LINE_FEED, start)) {
      const line = bytes.subarray(start, end);
      lines.push(start === 0 ? Buffer.concat([...unfinished.splice(0), line]) : line);
      [start, held] = [end + 1, 0];
    }
    unfinished.push(bytes.subarray(start));
    held += bytes.length - start;
    linesRead += lines.length;
    if (held > MOST_BYTES_PER_UNIT * MAX_LINE_LENGTH) throw longLine(path, linesRead + 1);
    if (lines.length > 0) yield lines;
  }
  if (held > 0) yield [Buffer.concat(unfinished)];
}

export async function collect<Item>(batches: AsyncIterable<Item[]>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const batch of batches) for (const item of batch) items.push(item);
  return items;
}
