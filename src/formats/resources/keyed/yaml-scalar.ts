import { isScalar } from 'yaml';
import { compact, writeContent } from '../../../text/segments/segment.js';
import { MESSAGE } from '../../../text/segments/syntax.js';
import type { ResourceFile, Value } from '../file.js';
import { escaped } from './escapes.js';

/** YAML 1.1, which Ruby and Python read, takes these for other things than text. */
const KEYWORD = /^(?:y|n|yes|no|on|off|true|false|null)$/i;
const SETTING = /^(?:yes|no|on|off|:\w+)$/;
const NEEDS_QUOTES = /^[^\p{L}]|:\s|\s#|[:\s]$/u;
/** What only double quotes can hold. YAML 1.1 breaks lines at more characters than 1.2. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/gu;

/** In the style of the source if that can hold the text, and else in double quotes. */
export function writeScalar(text: string, style?: string, isInFlow?: boolean): string {
  const isPrintable = text.search(UNPRINTABLE) < 0;
  if (isPrintable && style === 'QUOTE_SINGLE') return `'${text.replaceAll("'", "''")}'`;
  const isPlain = !NEEDS_QUOTES.test(text) && !KEYWORD.test(text) && !(isInFlow && /[,:?[\]{}]/.test(text));
  if (isPrintable && style === 'PLAIN' && isPlain) return text;
  return `"${text.replace(/["\\]/g, '\\$&').replace(UNPRINTABLE, (character) => escaped(character))}"`;
}

/** Only the lines of a `|` or `>` scalar are replaced, so its header and its last line break stay. */
function blockValue(file: ResourceFile, value: string, from: number, to: number, isFolded: boolean): Value {
  const bodyStart = file.offsetOf(file.lineAt(from) + 1);
  const body = file.text.slice(bodyStart, to);
  const start = to - body.trimStart().length;
  const indent = file.indentAt(start);
  return {
    start,
    end: start + body.trim().length,
    source: [value.trim()],
    syntax: MESSAGE,
    write(content) {
      const text = writeContent(content).replace(UNPRINTABLE, (found) => (/[\n\t]/.test(found) ? found : ' '));
      // Folding drops one line break between two lines that are not indented.
      const lines = (isFolded ? text.replace(/^[^ \t\n].*\n(?=\n*[^ \t\n])/gm, '$&\n') : text).trim().split('\n');
      return lines.map((line, at) => (at > 0 && line ? indent + line : line)).join(file.lineEnd);
    },
  };
}

/** Undefined for a node that is not text, such as a number, a Ruby symbol or anything with a type of its own. */
export function scalarValue(file: ResourceFile, node: unknown, isInFlow?: boolean): Value | undefined {
  if (!isScalar(node) || typeof node.value !== 'string' || !node.range) return undefined;
  const { value, type, tag = '!', range } = node;
  const [start, end] = range;
  if (!/^!$|:str$/.test(tag) || (type === 'PLAIN' && SETTING.test(value))) return undefined;
  if (type?.startsWith('BLOCK')) {
    return value.trim() ? blockValue(file, value, start, end, type === 'BLOCK_FOLDED') : undefined;
  }
  const source = compact([value]);
  return {
    start,
    end,
    source,
    syntax: MESSAGE,
    write: (content) => writeScalar(writeContent(content), type, isInFlow),
  };
}
