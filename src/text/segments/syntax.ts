import type { Grammar, Syntax } from './grammars.js';

/** A line of unknown origin. Ordinary prose has no codes. */
export const PLAIN_TEXT: Syntax = ['paths', 'tags', 'markdown', 'placeholders', 'icu', 'access-keys'];

/** A program's message whose directives follow these grammars. With none named, they are guessed. */
export const messageSyntax = (...directives: Grammar[]): Syntax => [
  ...directives,
  ...PLAIN_TEXT,
  'colon',
  'shortcuts',
  'breaks',
];

export const MESSAGE: Syntax = messageSyntax();

const GRAMMAR_OF_FLAG: ReadonlyMap<string, Grammar> = new Map(
  Object.entries({
    c: 'c objc php perl javascript awk go',
    python: 'python lua',
    'java-printf': 'java-printf',
    java: 'java',
    qt: 'qt qt-plural kde',
    brace: 'python-brace csharp rust c++',
    shell: 'sh',
  }).flatMap(([grammar, names]) => names.split(' ').map((name) => [`${name}-format`, grammar as Grammar])),
);

/** The syntax that the flags of a gettext entry declare. */
export const syntaxOfFlags = (flags: readonly string[] = []): Syntax =>
  flags.length === 0 ? MESSAGE : messageSyntax(...flags.flatMap((flag) => GRAMMAR_OF_FLAG.get(flag) ?? []));
