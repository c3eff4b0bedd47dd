import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { InputError, type Place } from '../../core/errors.js';
import { parseSegment } from '../../text/segments/parse.js';
import { pluralForm, singularServesOthers } from '../../text/segments/plurals.js';
import type { PluralForm } from '../../text/segments/segment.js';
import { syntaxOfFlags } from '../../text/segments/syntax.js';
import { withMacLineEnds } from '../batches.js';
import type { Input } from '../input.js';
import { type Message, unitOf } from '../resources/message.js';
import type { LanguagePair, Unit } from '../types.js';
import { parsePluralFormula } from './plural-forms.js';
import { MAX_FORMS, type RawPoEntry, readRawEntries } from './po-entries.js';

export interface PoEntry extends RawPoEntry {
  context?: string;
  id: string;
  pluralId?: string;
  translations: string[];
  flags: string[];
  /** Of its `msgid`. */
  line: number;
}

export interface PoHeader extends LanguagePair {
  /** Absent in a template. */
  formCount?: number;
  formOf(count: number): number;
}

/** By the letter after the backslash. */
export const CONTROLS: Record<string, string> = { n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v' };
const BYTE_ESCAPE = /\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2})/g;
const ESCAPE = new RegExp(`((?:${BYTE_ESCAPE.source}){1,240})|\\\\(.)`, 'gs');

/** Octal and hex escapes are bytes in the file's charset. */
function unquote(quoted: string, charset: string): string {
  if (!quoted.includes('\\')) return quoted;
  const byteOf = (code: string): number => Number(code[1] === 'x' ? `0${code.slice(1)}` : `0o${code.slice(1)}`);
  return quoted.replace(ESCAPE, (_, bytes: string | undefined, letter: string) =>
    bytes
      ? new TextDecoder(charset).decode(Uint8Array.from(bytes.match(BYTE_ESCAPE) ?? [], byteOf))
      : (CONTROLS[letter] ?? letter),
  );
}

export const isHeader = ({ id, context }: PoEntry): boolean => id === '' && !context;

export async function* readPoEntries(input: Pick<Input, 'path' | 'lines'>): AsyncGenerator<PoEntry[]> {
  let charset = 'utf-8';
  const decoded = ({ comments, statements }: RawPoEntry): PoEntry => {
    const entry: PoEntry = { comments, statements, id: '', translations: [], flags: [], line: 0 };
    for (const { keyword, quoted, start } of statements) {
      const text = unquote(quoted, charset);
      if (keyword === 'msgctxt') entry.context = text;
      else if (keyword === 'msgid') [entry.id, entry.line] = [text, start[0]];
      else if (keyword === 'msgid_plural') entry.pluralId = text;
      else entry.translations.push(text);
    }
    entry.flags = comments.flatMap(({ text }) => (text.startsWith('#,') && text.slice(2).match(/[^\s,]+/g)) || []);
    if (isHeader(entry)) {
      // Those of Chinese, Japanese and Korean are loaded only for a file that is read in them.
      charset = /^(?:iso|win|koi)/.exec(declaredCharset(entry)) ? declaredCharset(entry) : 'utf-8';
    }
    return entry;
  };
  for await (const entries of readRawEntries(input)) yield entries.map(decoded);
}

const declaredCharset = ({ translations: [header] }: PoEntry): string =>
  normalizeEncoding(/charset=([\w-]+)/i.exec(header)?.[1] ?? '') ?? 'utf-8';

export function parseHeader(text: string, place: Place): PoHeader {
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}:(.*)`, 'im').exec(text)?.[1].trim() || undefined;
  // `C` is the locale of a program's own text, in whatever language.
  const locale = (name: string): string | undefined =>
    field(name)?.replace(/\.[^@]*|^(?:C|POSIX)\b.*/g, '') || undefined;
  const [, count, formula] = /nplurals\s*=\s*(\d+)\s*;\s*plural\s*=([^;]+)/i.exec(field('Plural-Forms') ?? '') ?? [];
  if (Number(count) > MAX_FORMS || Number(count) === 0)
    throw new InputError(`nplurals must be from 1 to ${MAX_FORMS}`, place);
  return {
    from: locale('X-Source-Language'),
    to: locale('Language'),
    formCount: count === undefined ? undefined : Number(count),
    formOf: parsePluralFormula(formula ?? 'n != 1', place),
  };
}

/** The form that translates `msgid`. One that also serves 2 does not, nor one that serves 21 if `msgid` has no number. */
function singularForm({ id, pluralId = '', flags }: PoEntry, { formOf }: PoHeader): number | undefined {
  const count = (text: string): number => parseSegment([text], syntaxOfFlags(flags)).codes.length;
  const lacksNumber = singularServesOthers(formOf) && count(id) < count(pluralId);
  return formOf(1) === formOf(2) || lacksNumber ? undefined : formOf(1);
}

/** An entry is one message, or one for each plural form. */
export function messagesOf(entry: PoEntry, header: PoHeader): Message[] {
  const { id, pluralId, context, translations, flags, line } = entry;
  const maxLength = Number(flags.find((flag) => flag.startsWith('max-length:'))?.split(':')[1]) || undefined;
  const message = (source: string, target?: string, plural?: PluralForm): Message => ({
    source: [source],
    target: target ? [target] : undefined,
    state: !target ? 'new' : flags.includes('fuzzy') ? 'fuzzy' : 'final',
    syntax: syntaxOfFlags(flags),
    context,
    plural,
    maxLength,
    flags,
    line,
  });
  if (pluralId === undefined) return [message(id, translations[0])];
  const singular = singularForm(entry, header);
  return Array.from({ length: Math.max(header.formCount ?? 0, translations.length) }, (_, form) =>
    message(
      form === singular ? id : pluralId,
      translations[form],
      pluralForm(String(form), (count) => Number.isInteger(count) && header.formOf(count) === form),
    ),
  );
}

export async function* readPo(input: Input): AsyncGenerator<Unit[]> {
  let header = parseHeader('', {});
  for await (const entries of readPoEntries({ ...input, lines: withMacLineEnds(input.lines, /^msg/) })) {
    yield entries.flatMap((entry) => {
      if (!isHeader(entry)) return messagesOf(entry, header).map((message) => unitOf(message, header));
      header = parseHeader(entry.translations[0], { file: input.path, line: entry.line });
      return [];
    });
  }
}
