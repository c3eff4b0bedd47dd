// What is not language in a string, by grammar. No pattern captures, and each looks a bounded way ahead.
import type { CodeKind } from './segment.js';

export interface Rule {
  pattern: RegExp;
  /** An `escape` stands for `character`. `text` stays as it is, and no other rule looks into it. */
  kind: CodeKind | 'escape' | 'text';
  character?: string;
  /** Defaults to the whole match. */
  idOf?: (raw: string) => string;
  /** Arguments of these families take their values in turn, unless they are named or numbered. */
  family?: 'printf' | 'brace';
  canBeNumbered?: boolean;
}

const joined = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join(''), 'u');
const argument = (pattern: RegExp): Rule => ({ pattern, kind: 'argument' });
const literal = (pattern: RegExp): Rule => ({ pattern, kind: 'literal' });
const standalone = (pattern: RegExp): Rule => ({ pattern, kind: 'standalone' });
const escaped = (pattern: RegExp, character: string): Rule => ({ pattern, kind: 'escape', character });
const paired = (start: RegExp, end: RegExp, idOf: Rule['idOf']): Rule[] => [
  { pattern: start, kind: 'start', idOf },
  { pattern: end, kind: 'end', idOf },
];
const printf = (canBeNumbered: boolean, ...patterns: RegExp[]): Rule[] => [
  escaped(/%%/, '%'),
  { pattern: joined(...patterns), kind: 'argument', family: 'printf', canBeNumbered },
];

const NUMBER = /(?:[1-9]\d?\$)?/;
const SIZES = /(?:\d{1,4}|\*(?:\d\d?\$)?)?(?:\.(?:\d{0,4}|\*(?:\d\d?\$)?))?/;
const C_LENGTH = /(?:hh?|ll?|[Lqjzt])?/;
const FIELD = /\{[\p{L}\p{N}_.[\]]{0,80}(?:![rsa])?(?::(?:[^{}\n]|\{\w{0,40}\}){0,40})?\}/u;
const ADDRESS = /\b(?:[a-z][a-z\d+]{1,11}:\/\/|www\.)/;
const ADDRESS_REST = /[^\s<>"«»“”]{0,2000}[\w/}=]/;
const PATH_START = /(?<![^\s"'“„«‘(=])/;

/** Earlier rules win, within a grammar and across them. */
export const GRAMMARS = {
  /** C, and the languages that follow it: Objective-C, PHP, Perl, JavaScript, awk. */
  c: [
    standalone(/%m/),
    argument(/%(?:\d\d?\$)?#@\w{1,80}@/),
    ...printf(true, /%/, NUMBER, /(?:[-+ #0I]|'.??){0,6}/, SIZES, C_LENGTH, /(?:[a-zA-Z@]|<PRI\w{2,12}>)/),
  ],
  python: printf(false, /%(?:\([^()\n]{0,80}\))?[-+ #0]{0,5}/, SIZES, /[hlL]?[a-zA-Z]/),
  'java-printf': [standalone(/%n/), ...printf(true, /%/, NUMBER, /[-+ #0,(<]{0,7}/, SIZES, /[tT]?[a-zA-Z]/)],
  /** `java.text.MessageFormat`. */
  java: [escaped(/''/, "'"), argument(/\{\d{1,3}(?:,(?:[^{}]|\{[^{}]{0,80}\}){0,200})?\}/)],
  qt: [argument(/%L?(?:\d\d?|n)/)],
  /** Python's `str.format`, and its like in C#, Rust and C++. */
  brace: [standalone(/\{\{|\}\}/), { ...argument(FIELD), family: 'brace', canBeNumbered: true }],
  shell: [argument(/\$(?:[A-Za-z_]\w{0,80}|\{[A-Za-z_]\w{0,80}\})/)],
  /** The placeholders of any of these and of template languages, as far as they differ from prose. */
  placeholders: [
    argument(/%[A-Za-z_][\w.]{2,40}%(?![a-z]\b)|%[A-Z][A-Z_]{2,40}|%\{[\w.]{1,60}\}|%<\w{1,60}>[-+#\d.]{0,8}[a-z]/),
    // The sign in `50%ige` or `50 %-Marke` starts nothing.
    ...printf(
      false,
      /(?<!\d|\d (?=%-?[a-zA-Z]{2}))%(?:\d\d?\$|\([^()\s]{1,80}\))?[-+#0'_]{0,3}/,
      SIZES,
      /(?:hh|h|ll|l|z|E|O)?[a-zA-Z@]/,
    ),
    argument(/(?<!\d)%L?\d\d?/),
    argument(/\{\{\{?[^{}\n]{1,80}\}\}\}?|\{%[^{}\n]{1,200}\}|[$#]\{[^{}\n]{1,80}\}|\$\(\w{1,40}\)|\$t\([^()]{1,80}\)/),
    argument(/\$[A-Za-z_]\w{1,40}\$?|\{ ?\$?[\w.-]{1,60}(?: |, ?(?:number|date|time|-?\d{1,3})[^{}\n]{0,80})\}/),
    { ...argument(FIELD), family: 'brace' },
  ],
  /** Laravel's `:name`. */
  colon: [argument(/(?<![^\s"'“„«(]):[a-zA-Z][a-zA-Z_]{1,40}\b/)],
  /** Applies only to a message with a plural or select, whose arguments and branches its own parser finds. */
  icu: [escaped(/''/, "'"), standalone(/'[{}][^']{0,200}'/)],
  /** HTML or XML in the text, as opposed to the markup of the file. */
  tags: [
    literal(/<(?:code|kbd|samp|tt)>[^<>]{0,500}<\/(?:code|kbd|samp|tt)>/),
    { pattern: /[ \t]{0,9}<br ?\/?>[ \t\n]{0,9}/, kind: 'break' },
    standalone(/<[A-Za-z][\w:-]{0,40}(?:\s[^<>]{0,2000})?\/>/),
    ...paired(
      /<(?:[A-Za-z][\w:-]{0,40}(?:\s[^<>=]{1,80}=[^<>]{0,2000})?|\d\d?)>/,
      /<\/(?:[A-Za-z][\w:-]{0,40}|\d\d?)>/,
      (raw) => /[\w:-]+/.exec(raw.toLowerCase())?.[0] ?? '',
    ),
    escaped(/&amp;/, '&'),
    standalone(/&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[\da-fA-F]{1,6});/),
  ],
  markdown: [
    literal(/(?<![\p{L}`])`[^`'\s](?:[^`\n]{0,200}[^`\s])?`(?![\p{L}`])/u),
    ...paired(/!?\[(?=[^[\]\n]{1,300}\]\([^()\s]{1,2000}\))/, /\]\([^()\s]{1,2000}\)/, () => 'link'),
    ...paired(/(?<![\p{L}\p{N}*])\*\*(?=[\p{L}\p{N}"“{%<[`])/u, /(?<=[^\s*])\*\*(?![\p{L}\p{N}*])/u, () => '**'),
  ],
  /** A plain address is text, which the tokeniser keeps whole. One with a placeholder in it is a code, as are paths and `--options`. */
  paths: [
    literal(joined(ADDRESS, /(?=[^\s<>"]{0,2000}[%{$])/, ADDRESS_REST)),
    { pattern: joined(ADDRESS, ADDRESS_REST), kind: 'text' },
    literal(joined(PATH_START, /--[a-z][a-z\d-]{0,60}[a-z\d](?![\p{L}\d_])/u)),
    literal(joined(PATH_START, /(?:~|\.\.?|\/[\w.-]{1,80})(?:\/[\w.@+-]{0,80}\w){1,40}\/?(?!\p{L})/u)),
    literal(joined(PATH_START, /(?:[A-Z]:|\\\\[\w.-]{1,80})(?:\\[\p{L}\p{N}_.$-]{0,80}[\p{L}\p{N}]){1,40}\\?/u)),
  ],
  shortcuts: [
    {
      ...literal(
        /\b(?:Ctrl|Control|Strg|Alt|Shift|Umschalt|Maj|Cmd|Command|Option|Super|Meta)(?:\+[\p{L}\p{N}]{1,12}){1,4}/u,
      ),
      // Modifiers have other names in other languages.
      idOf: (raw) => raw.slice(raw.lastIndexOf('+')),
    },
  ],
  /** Line breaks and tabs are kept. Without this grammar they are spaces. */
  breaks: [{ pattern: /(?<! ) *[\t\n\r][ \t\n\r]*/, kind: 'break' }],
  /** `_` or `&` marks an access key, if it stands as one would. */
  'access-keys': [escaped(/(?<= )&&(?= )/, '&')],
} satisfies Record<string, Rule[]>;

export type Grammar = keyof typeof GRAMMARS;
/** The grammars that a string is read by. */
export type Syntax = readonly Grammar[];
