import type { Syntax } from './grammars.js';

/** Markup of the file itself, such as XLIFF's `<g>`. `raw` is in the file's syntax, and is written back as it is. */
export interface Tag {
  kind: 'start' | 'end' | 'standalone' | 'argument' | 'literal' | 'break';
  /** Pairs a start with its end, and a tag with its counterpart in a translation. */
  id: string;
  raw: string;
  /** What a reader sees of it, if anything. */
  text?: string;
}

/** A string as it was delivered, less the escapes of its file. Directives and line breaks are still in its text. */
export type Content = (string | Tag)[];

/**
 * An `argument` is filled in when the program runs, and a `literal` is a path, an option, a shortcut or a span of code. Both stand
 * where a word would. A `break` is a line break or tab, and a `branch` the syntax between two branches of an ICU message.
 */
export type CodeKind = Tag['kind'] | 'branch';

/** Something in a segment that is not language. */
export interface Code {
  kind: CodeKind;
  /** Stands for it in the text: `{1}` for an argument or literal, else `<g1>`, `</g1>`, `<x1/>` or `<br1/>`. */
  marker: string;
  raw: string | Tag;
  /** What it shares with its counterpart in a translation: `%1` for both the first `%s` and `%1$s`. */
  id: string;
  /** It takes whichever value is next, as `%s` does. */
  isSequential?: boolean;
  /** How to write a sequential code out of its turn, if its grammar has a way: `%2$s`. */
  numbered?: string;
}

/** The letter that a menu label underlines: `_File`, `&File` or `ファイル(_F)`. */
export interface AccessKey {
  mark: string;
  letter: string;
  /** Of the letter in the segment's text. Absent if it stood in brackets. */
  offset?: number;
}

export interface PluralForm {
  /** As the file names it: a category such as `few`, or an index. */
  form: string;
  /** The least count above 0 that takes this form, or else 0. It names the form alike in every format. */
  count: number;
}

/**
 * `new` and `fuzzy` are to be translated, and a `fuzzy` one has an outdated translation. A `draft` awaits review, so it is
 * neither translated again nor learnt from. `locked` is not to be touched.
 */
export type SegmentState = 'new' | 'fuzzy' | 'draft' | 'final' | 'locked';

/** What a file says about a segment. */
export interface SegmentLabels {
  key?: string;
  context?: string;
  plural?: PluralForm;
  state?: SegmentState;
  /** In characters. */
  maxLength?: number;
  /** How long a subtitle is shown. */
  seconds?: number;
  /** As in gettext: `c-format`, `no-wrap`. */
  flags?: string[];
}

/** Text with inline codes: all that models, memory and rules see of a string. */
export interface Segment extends SegmentLabels {
  /** One line without its outer spaces, escapes and access key, and with a marker for each code. */
  text: string;
  /** In the order of their markers. */
  codes: Code[];
  accessKey?: AccessKey;
  /** How the string writes characters that its grammar reserves: `%` as `%%`. */
  escapes?: Record<string, string>;
  /** What it was parsed from, and by which grammars. */
  content: Content;
  syntax: Syntax;
}

/** Captures, so that `split` leaves the markers at odd indexes. Text that looks like one is itself made a code. */
export const MARKER = /(\{\d{1,6}\}|<\/?g\d{1,6}>|<(?:x|br)\d{1,6}\/>)/g;

export const withoutMarkers = (text: string, filler: string = ''): string => text.replace(MARKER, filler);

export const onOneLine = (text: string): string =>
  /[\t\n\r]/.test(text) ? text.replace(/(?<! ) *[\t\n\r][ \t\n\r]*/g, ' ') : text;

export const hasWords = ({ text }: Segment): boolean => withoutMarkers(text).trim() !== '';

/** Content in the syntax of a file, whose text `encode` escapes. */
export const writeContent = (content: Content, encode: (text: string) => string = (text) => text): string =>
  content.reduce<string>((text, part) => text + (typeof part === 'string' ? encode(part) : part.raw), '');

/** The text alone, with a line feed for a tag that breaks the line. */
export function textOfContent(content: Content): string {
  let text = '';
  for (const part of content)
    text += typeof part === 'string' ? part : (part.text ?? (part.kind === 'break' ? '\n' : ''));
  return text;
}

/** Joins neighbouring strings, and drops empty ones. */
export function compact(parts: Content): Content {
  const content: Content = [];
  for (const part of parts) {
    if (typeof part === 'string' && typeof content.at(-1) === 'string') content[content.length - 1] += part;
    else if (part !== '') content.push(part);
  }
  return content;
}
