// Apple's `.strings`: the inside of an old-style property list's dictionary.
import { type Content, compact, writeContent } from '../../../text/segments/segment.js';
import type { ResourceFile } from '../file.js';
import { printfSyntax } from './directives.js';
import { escaped, unescaped } from './escapes.js';

const BLANK = /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|[\w$/:.-]+/sy;

const textOf = (written: string): string =>
  (/^["']/.test(written) ? written.slice(1, -1) : written).replace(
    /\\(?:([0-7]{1,3})|([Uu][\da-fA-F]{4}|.))/gs,
    (_, octal, sequence) => (octal ? String.fromCharCode(Number.parseInt(octal, 8)) : unescaped(sequence)),
  );

const quoted = (content: Content): string =>
  `"${writeContent(content).replace(/["\\\p{Cc}]/gu, (found) => escaped(found, 'U'))}"`;

export function parseStrings(file: ResourceFile): void {
  let offset = 0;
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = offset;
    const found = pattern.exec(file.text)?.[0] ?? '';
    offset += found.length;
    return found;
  };
  const accept = (pattern: RegExp): string => {
    take(BLANK);
    return take(pattern);
  };
  const expect = (pattern: RegExp, what: string, at?: number): string =>
    accept(pattern) || file.fail(`not a valid .strings file: expected ${what}`, at ?? offset);

  for (take(BLANK); offset < file.text.length; take(BLANK)) {
    const key = textOf(expect(STRING, 'a key in quotes'));
    const keyEnd = offset;
    // A key that stands alone is its own value.
    const written = accept(/=/y) && expect(STRING, 'a value in quotes');
    const [text, end] = written ? [textOf(written), offset] : [key, keyEnd];
    expect(/;/y, 'a semicolon', end);
    const write = (content: Content): string => (written ? '' : ' = ') + quoted(content);
    file.addAt({
      key,
      start: end - written.length,
      end,
      source: compact([text]),
      syntax: printfSyntax(text, 'c'),
      write,
    });
  }
}
