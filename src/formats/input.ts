import { extname } from 'node:path';
import { InputError } from '../core/errors.js';
import { peek } from '../core/peek.js';
import { type ReadOptions, readLineBatches, readText, withoutCompression } from '../core/read.js';
import { wordSet } from '../text/language.js';
import { charactersIn, joinLines } from './batches.js';
import { firstText, withDeclaredEncoding } from './encoding.js';
import { checkLength, MAX_HELD_LENGTH } from './limits.js';
import type { ReaderOptions, Unit } from './types.js';

/**
 * `text` is lines with no structure that shows at once; a corpus of them may still be a table or `|||` pairs. `json` is
 * records, and `messages` a program's strings in JSON.
 */
export type Format =
  | ('text' | 'table' | 'json' | 'tmx' | 'tbx' | 'wmt' | 'sgml')
  | ('xliff' | 'po' | 'qt')
  | ('android' | 'fluent' | 'messages' | 'properties' | 'strings' | 'yaml')
  | ('html' | 'markdown' | 'srt' | 'vtt');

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
  fluent: 'ftl',
  properties: 'properties',
  strings: 'strings',
  yaml: 'yaml yml',
  html: 'html htm xhtml',
  markdown: 'md markdown',
  srt: 'srt',
  vtt: 'vtt',
});
const ROOT_ELEMENTS = byName({
  tmx: 'tmx',
  xliff: 'xliff',
  tbx: 'tbx martif',
  wmt: 'dataset',
  sgml: 'mteval srcset refset tstset',
  android: 'resources',
  qt: 'ts',
  html: 'html',
});
const PACKED = wordSet('xls xlsx ods doc docx odt ppt pptx odp epub idml pdf parquet mo qm zip tar tgz bz2 xz 7z');
/** Text that translating it as prose would break. */
const UNKNOWN =
  wordSet(`resx resw xaml wxl plist stringsdict xcstrings ini toml desktop dtd json5 jsonc js mjs jsx tsx vue
  php svg dita rtf tex rst adoc mdx ipynb ass ssa sbv ttml dfxp`);
/** How a structured file starts, and prose does not. */
const SIGNATURE = /^\s*(?:<\?xml\s|<!DOCTYPE\s|<html[\s>]|WEBVTT\b)/i;
/** These endings are also the codes of Tsonga and Standard Arabic, so the content decides. */
const SIGNATURES: Partial<Record<string, RegExp>> = {
  ts: /^\s*<TS[\s>]|^(?:import|export) .*[{;]/m,
  arb: /^\s*\{\s*"/,
};
const SNIFFED_LENGTH = 2 ** 16;

/** In lower case, with no dot, and looking past `.gz` and `.zst`. */
export const extensionOf = (path: string): string => extname(withoutCompression(path.toLowerCase())).slice(1);

export const formatByName = (path: string): Format | undefined => EXTENSIONS.get(extensionOf(path));

/** Whether the name says that a file is something other than plain text. */
export const namesFormat = (path: string): boolean =>
  extensionOf(path) === 'xml' || [EXTENSIONS, PACKED, UNKNOWN].some((names) => names.has(extensionOf(path)));

/** Whether a file is more than lines of text. Since a line may look like anything, its name counts for most. */
export async function isStructured(path: string): Promise<boolean> {
  const extension = extensionOf(path);
  if (namesFormat(path)) return true;
  const head = extension === 'txt' ? '' : await firstText(path);
  return SIGNATURE.test(head) || SIGNATURES[extension]?.test(head) === true;
}

function rootElement(head: string): string {
  const prolog = /\s*(?:<\?[^>]*>|<!--[\s\S]*?-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>|<(?:\w+:)?(\w+)[\s>])/iy;
  for (let match = prolog.exec(head); match; match = prolog.exec(head)) if (match[1]) return match[1].toLowerCase();
  return '';
}

function formatByContent(head: string, textField?: string): Format {
  const start = head.trimStart();
  if (start.startsWith('<')) return ROOT_ELEMENTS.get(rootElement(start)) ?? 'text';
  const namesText = textField !== undefined || /"(?:text|content|source|translation)"\s*:/i.test(start);
  if (namesText && /^(?:\[\s*)?\{\s*"[^"\n]*"\s*:/.test(start)) return 'json';
  if (/^WEBVTT(?:\s|$)/.test(start)) return 'vtt';
  if (/^\d+[ \t]*\n\d+:\d\d:\d\d[,.]\d+ *-->/.test(start)) return 'srt';
  const firstStatement = start.split('\n').find((line) => !/^\s*(?:#|$)/.test(line)) ?? '';
  return /^msg(?:id|ctxt) "/.test(firstStatement) && /^msgstr/m.test(start) ? 'po' : 'text';
}

const unknownFormat = (file: string): InputError =>
  new InputError('is in a structured format that is not supported; convert it to XLIFF, PO or plain text', { file });

/** Tells the format from the name, or failing that from the first lines. */
export async function openInput(path: string, options: ReadOptions & { textField?: string }): Promise<Input> {
  const extension = extensionOf(path);
  if (PACKED.has(extension)) {
    throw new InputError(`cannot read .${extension} files; unpack it, or save it as text or CSV`, { file: path });
  }
  if (UNKNOWN.has(extension)) throw unknownFormat(path);
  const hasStructure = await isStructured(path);
  const named = hasStructure && extension === 'arb' ? 'messages' : formatByName(path);
  const reading = hasStructure ? await withDeclaredEncoding(path, named, options) : options;
  const [lines, text] = [readLineBatches(path, reading), readText(path, reading)];
  const close = (): Promise<unknown> => Promise.all([lines.return(undefined), text.return(undefined)]);
  if (named) return { path, format: named, lines, text, close };
  const { head, all } = await peek(lines, SNIFFED_LENGTH, charactersIn);
  const opening = head.flat().slice(0, 500).join('\n').slice(0, SNIFFED_LENGTH);
  const format = formatByContent(opening, options.textField);
  if (format === 'text' && hasStructure) {
    await close();
    throw unknownFormat(path);
  }
  // A file is read anew for its line ends, which a translation keeps.
  return { path, format, lines: all, text: hasStructure ? text : joinLines(all), close };
}

export async function wholeText({ path, text }: Pick<Input, 'path' | 'text'>): Promise<string> {
  let whole = '';
  for await (const chunk of text) {
    whole += chunk;
    checkLength('the file, which must be held whole,', whole.length, MAX_HELD_LENGTH, { file: path });
  }
  return whole;
}
