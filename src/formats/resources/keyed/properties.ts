// The grammar is that of `java.util.Properties.load`.
import type { Syntax } from '../../../text/segments/grammars.js';
import { type Content, compact, writeContent } from '../../../text/segments/segment.js';
import { messageSyntax } from '../../../text/segments/syntax.js';
import type { ResourceFile } from '../file.js';
import { printfSyntax } from './directives.js';
import { escaped, unescaped } from './escapes.js';

const CONTINUATION = String.raw`\\(?:\r\n|\r|\n)[ \t\f]*`;
const SPACE = String.raw`(?:[ \t\f]|${CONTINUATION})*`;
const KEY = String.raw`(?:${CONTINUATION}|\\.|[^\\=: \t\f\r\n])*`;
const VALUE = String.raw`(?:${CONTINUATION}|\\.?|[^\\\r\n]+)*`;
const LINE = new RegExp(String.raw`[ \t\f\r\n]+|[#!][^\r\n]*|(${KEY})${SPACE}[=:]?${SPACE}(${VALUE})`, 'gs');
const ESCAPE = new RegExp(String.raw`${CONTINUATION}|\\(u[\da-fA-F]{4}|.?)`, 'gs');

/** `MessageFormat` wants apostrophes doubled, so a string with a single one is filled in by other means. */
const syntaxOf = (text: string): Syntax =>
  /\{\d/.test(text) && !text.replaceAll("''", '').includes("'")
    ? messageSyntax('java')
    : printfSyntax(text, 'java-printf');

export function parseProperties(file: ResourceFile): void {
  // A file that keeps to ASCII may be read as Latin-1, so its translation does too.
  const reserved = /[^\0-~]/.test(file.text) ? /^[ =:]|[\\\p{Cc}]/gu : /^[ =:]|\\|[^ -~]/g;
  const write = (content: Content): string => writeContent(content).replace(reserved, (found) => escaped(found));
  for (const { 0: line, 1: name, 2: written, index } of file.text.matchAll(LINE)) {
    if (!written) continue;
    const [key, text] = [name, written].map((part) =>
      part.replace(ESCAPE, (_, sequence: string = '') => {
        if (sequence === 'u') file.fail('not a valid .properties file: \\u needs four hexadecimal digits', index);
        return sequence === 'f' ? '\f' : unescaped(sequence);
      }),
    );
    const end = index + line.length;
    file.addAt({ key, start: end - written.length, end, source: compact([text]), syntax: syntaxOf(text), write });
  }
}
