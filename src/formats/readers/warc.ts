import { isUtf8 } from 'node:buffer';
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { type LimitReader, WARCParser, type WARCRecord } from 'warcio';
import { InputError } from '../../core/errors.js';
import { readBytes } from '../../core/read.js';
import { DECLARATIONS } from '../encoding.js';
import { MAX_HELD_LENGTH } from '../limits.js';
import { fieldsFrom } from '../records.js';
import type { ReaderOptions, Unit } from '../types.js';
import { textOfHtml } from './html.js';

/** The other kinds of record only describe these. */
const PAGE_RECORDS = ['response', 'resource', 'conversion'];
const DECLARATION_BYTES = 2 ** 12;

const mediaTypeOf = ({ httpHeaders, warcContentType }: WARCRecord): string =>
  (httpHeaders ? httpHeaders.headers.get('Content-Type') : warcContentType) ?? 'text/html';

/** Why a page has no text to tag, if it has none. */
function lackOf(record: WARCRecord): string | undefined {
  if (record.httpHeaders && !String(record.httpHeaders.statusCode).startsWith('2')) return 'HTTP error or redirect';
  if (!/^(?:text\/(?:html|plain)|application\/xhtml)/i.test(mediaTypeOf(record))) return 'not HTML or text';
  return record.warcContentLength > MAX_HELD_LENGTH ? 'page too large' : undefined;
}

/** Decodes as a browser would, save that valid UTF-8 is taken for that. */
function textOf(bytes: Uint8Array, mediaType: string): string {
  const head = Buffer.from(bytes.subarray(0, DECLARATION_BYTES)).toString('latin1');
  const label = (/charset\s*=\s*["']?([\w-]+)/i.exec(mediaType) ?? DECLARATIONS.html?.exec(head))?.[1] ?? '';
  const declared = normalizeEncoding(label) ?? 'windows-1252';
  const text = legacyHookDecode(bytes, isUtf8(bytes) && declared !== 'iso-2022-jp' ? 'utf-8' : declared);
  return /html/i.test(mediaType) ? textOfHtml(text) : text;
}

/** The parser keeps a value that `Headers` refuses as its UTF-8 bytes. */
const headerText = (name: string, value: string, { warcHeaders }: WARCRecord): string =>
  warcHeaders.reencodeHeaders?.has(name) ? Buffer.from(value, 'latin1').toString() : value;

/** The pages of a WARC or WET file. A unit's `line` is the number of its record. */
export async function* readWarc(file: string, options: ReaderOptions): AsyncGenerator<Unit[]> {
  let line = 0;
  for await (const record of new WARCParser(readBytes(file))) {
    const place = `record ${++line}`;
    const { statusline, headers } = record.warcHeaders;
    if (!statusline.startsWith('WARC/')) throw new InputError(`${place} does not start with "WARC/"`, { file });
    const isPage = PAGE_RECORDS.includes(record.warcType);
    const lack = isPage ? lackOf(record) : undefined;
    const body = record.reader as LimitReader;
    // The parser itself does not notice the end of the file within a record.
    if (isPage && !lack) await record.readFully();
    else for await (const _ of body);
    if (body.limit > 0 || !headers.has('Content-Length')) throw new InputError(`${place} is truncated`, { file });
    if (lack) options.onSkip?.(lack);
    if (!isPage || lack) continue;
    const text = textOf(await record.readFully(true), mediaTypeOf(record));
    const warc = Object.fromEntries([...headers].map(([name, value]) => [name, headerText(name, value, record)]));
    const id = warc['warc-record-id'];
    const page = { id, url: warc['warc-target-uri'], date: warc['warc-date'], text, warc };
    const fields = options.keepFields ? fieldsFrom(page) : undefined;
    yield [{ variants: [{ text, role: 'only' }], line, document: id, isWhole: true, fields }];
  }
}
