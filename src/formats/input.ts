import { extname } from 'node:path';
import { InputError } from '../core/errors.js';
import { peek } from '../core/peek.js';
import { type ReadOptions, readLineBatches, readText } from '../core/read.js';
import { charactersIn, joinLines } from './batches.js';
import { withDeclaredEncoding } from './encoding.js';
import { checkLength, MAX_HELD_LENGTH } from './limits.js';
import type { ReaderOptions, Unit } from './types.js';

/** `text` is lines with no structure that shows at once; a corpus of them may still be a table or `|||` pairs. */
export type Format = 'text' | 'table' | 'json' | 'tmx' | 'xliff' | 'tbx' | 'wmt' | 'sgml' | 'po' | 'srt';

/** A file or pipe of known format, to be read once, as lines or as text. */
export interface Input {
  path: string;
  format: Format;
  lines: AsyncIterable<string[]>;
  text: AsyncIterable<string>;
  /** Lets go of the file, which a reader that fails while looking ahead leaves open. */
  close?(): Promise<unknown>;
}

export type Reader = (input: Input, options: ReaderOptions) => AsyncGenerator<Unit[]>;

const byName = (names: Partial<Record<Format, string>>): ReadonlyMap<string, Format> =>
  new Map(Object.entries(names).flatMap(([format, list]) => list.split(' ').map((name) => [name, format as Format])));

const EXTENSIONS = byName({
  table: 'tsv tab csv',
  json: 'jsonl ndjson json',
  tmx: 'tmx',
  xliff: 'xlf xliff sdlxliff mqxliff mxliff',
  tbx: 'tbx',
  sgml: 'sgm sgml',
  po: 'po pot',
  srt: 'srt',
});
const ROOT_ELEMENTS = byName({
  tmx: 'tmx',
  xliff: 'xliff',
  tbx: 'tbx martif',
  wmt: 'dataset',
  sgml: 'mteval srcset refset tstset',
});
const PACKED = /^(?:xlsx?|ods|docx|odt|pdf|parquet|zip|tar|tgz|bz2|xz|zst|7z)$/;
const SNIFFED_LENGTH = 2 ** 16;

/** In lower case, with no dot, and looking past `.gz`. */
export const extensionOf = (path: string): string => extname(path.toLowerCase().replace(/\.gz$/, '')).slice(1);

export const formatByName = (path: string): Format | undefined => EXTENSIONS.get(extensionOf(path));

function rootElement(head: string): string {
  const prolog = /\s*(?:<\?[^>]*>|<!--[\s\S]*?-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>|<(?:\w+:)?(\w+)[\s>])/iy;
  for (let match = prolog.exec(head); match; match = prolog.exec(head)) if (match[1]) return match[1].toLowerCase();
  return '';
}

function formatByContent(head: string): Format {
  const start = head.trimStart();
  if (start.startsWith('<')) return ROOT_ELEMENTS.get(rootElement(start)) ?? 'text';
  if (/^(?:\[\s*)?\{\s*"[^"\n]*"\s*:/.test(start) && /"(?:text|content|source|translation)"\s*:/i.test(start)) {
    return 'json';
  }
  if (/^\d+[ \t]*\n\d+:\d\d:\d\d[,.]\d+ *-->/.test(start)) return 'srt';
  const firstStatement = start.split('\n').find((line) => !/^\s*(?:#|$)/.test(line)) ?? '';
  return /^msg(?:id|ctxt) "/.test(firstStatement) && /^msgstr/m.test(start) ? 'po' : 'text';
}

/** Tells the format from the name, or failing that from the first lines. */
export async function openInput(path: string, options: ReadOptions): Promise<Input> {
  const extension = extensionOf(path);
  if (PACKED.test(extension)) {
    throw new InputError(`cannot read .${extension} files; unpack it, or save it as text or CSV`, { file: path });
  }
  const named = formatByName(path);
  const reading = named || extension === 'xml' ? await withDeclaredEncoding(path, named === 'po', options) : options;
  const [lines, text] = [readLineBatches(path, reading), readText(path, reading)];
  const close = (): Promise<unknown> => Promise.all([lines.return(undefined), text.return(undefined)]);
  if (named) return { path, format: named, lines, text, close };
  const { head, all } = await peek(lines, SNIFFED_LENGTH, charactersIn);
  const opening = head.flat().slice(0, 500).join('\n').slice(0, SNIFFED_LENGTH);
  const format = formatByContent(opening);
  if (format === 'text' && extension === 'xml') {
    await close();
    throw new InputError('is named as XML, but not TMX, XLIFF, TBX or a WMT or IWSLT test set', { file: path });
  }
  // A file is read anew for its line ends, which a translation keeps.
  return { path, format, lines: all, text: extension === 'xml' ? text : joinLines(all), close };
}

export async function wholeText({ path, text }: Pick<Input, 'path' | 'text'>): Promise<string> {
  let whole = '';
  for await (const chunk of text) {
    whole += chunk;
    checkLength('the file, which must be held whole,', whole.length, MAX_HELD_LENGTH, { file: path });
  }
  return whole;
}
