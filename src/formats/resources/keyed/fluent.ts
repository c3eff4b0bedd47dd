import {
  type Pattern,
  type Placeable,
  parse,
  type SelectExpression,
  type SyntaxNode,
  serializeExpression,
  serializeVariantKey,
} from '@fluent/syntax';
import type { Syntax } from '../../../text/segments/grammars.js';
import { isPluralCategory } from '../../../text/segments/plurals.js';
import { type Content, compact, type Tag, writeContent } from '../../../text/segments/segment.js';
import { checkNesting } from '../../limits.js';
import type { ResourceFile, Value } from '../file.js';
import { addPlural, type PluralEntry } from './plurals.js';

const SYNTAX: Syntax = ['paths', 'tags', 'shortcuts', 'breaks'];
/** Attributes that hold a key or CSS. */
const NOT_TEXT = /^(?:key|keycode|style)$|accesskey$/i;

/** Without the white space around it. */
function spanOf({ text }: ResourceFile, { span }: SyntaxNode): { start: number; end: number } {
  const written = text.slice(span?.start, span?.end);
  const start = (span?.start ?? 0) + written.search(/[^ \r\n]|$/);
  return { start, end: (span?.start ?? 0) + written.search(/(?<![ \r\n])[ \r\n]*$/) };
}

/** Fluent has no escapes in text, so what it reserves is written as a string within braces. */
function written(content: Content, lineEnd: string, indent: string): string {
  const asString = (text: string): string => `{"${text}"}`;
  const encode = (text: string): string =>
    text
      .replace(/[{}]|(?<=\n)[[*. ]/g, asString)
      .replace(/\r?\n(?=(\r?\n)?)/g, (_, next) => (next ? lineEnd : lineEnd + indent));
  return writeContent(content, encode).replace(/^[[*. ]| $/g, asString);
}

function addSelect(file: ResourceFile, { selector, variants }: SelectExpression, key: string): void {
  const [selected, forms] = [serializeExpression(selector), variants.map((each) => serializeVariantKey(each.key))];
  const isPlural = forms.some(isPluralCategory) && forms.every((form) => isPluralCategory(form) || /^-?\d/.test(form));
  if (!isPlural || !/^\$|^NUMBER\(/.test(selected)) {
    for (const [at, { value }] of variants.entries()) addPattern(file, value, `${key}[${forms[at]}]`);
    return;
  }
  const chosen = variants.findIndex((variant) => variant.default);
  const fallback = isPluralCategory(forms[chosen]) ? 'other' : forms[chosen];
  const spans = variants.map((variant) => spanOf(file, variant));
  // The star of the default often hangs in the margin.
  const marginOf = (form: string): string =>
    form === fallback ? `${file.indentAt(spans[chosen].start)}*` : file.indentAt(spans[0].start);
  const entries = variants.map((variant, at): PluralEntry => {
    const value = patternValue(file, variant.value, key, `${key}[${forms[at]}]`);
    const start = file.offsetOf(file.lineAt(spans[at].start));
    const gap = file.text.slice(file.text.indexOf(']', start) + 1, value.start);
    const heading = (form: string): string => `${marginOf(form)}[${form}]${gap}`;
    return { form: forms[at], start, end: value.end, previousEnd: spans[at - 1]?.end, value, heading };
  });
  addPlural(file, { entries, separator: file.lineEnd, type: selected.includes('"ordinal"') ? 'ordinal' : 'cardinal' });
}

function tagOf(file: ResourceFile, placeable: Placeable, key: string): Tag {
  const { expression } = placeable;
  const { start, end } = spanOf(file, placeable);
  if (expression.type === 'SelectExpression') {
    addSelect(file, expression, key);
    return { kind: 'argument', id: `${serializeExpression(expression.selector)} ->`, raw: file.nest(start, end) };
  }
  const raw = file.text.slice(start, end);
  if (expression.type === 'StringLiteral') return { kind: 'standalone', id: raw, raw, text: expression.parse().value };
  // A translation may pass a term a grammatical case.
  const id = serializeExpression(expression).replace(/^(-[\w-]+)\(.*/s, '$1');
  return { kind: 'argument', id, raw };
}

/** Adds the variants within a pattern, under keys that start with `path`, and returns the pattern itself. */
function patternValue(file: ResourceFile, pattern: Pattern, key: string, path: string = key): Value {
  const { elements } = pattern;
  const { start, end } = spanOf(file, pattern);
  let selects = 0;
  const source = elements.map((element) => {
    if (element.type === 'TextElement') return element.value;
    if (element.expression.type === 'SelectExpression') selects++;
    return tagOf(file, element, elements.length === 1 ? path : `${path}#${selects}`);
  });
  const line = file.text.slice(file.offsetOf(file.lineAt(start)), start);
  const indent = line.trim() === '' ? line : ' '.repeat(line.search(/\S/) + 4);
  const write = (content: Content): string => written(content, file.lineEnd, indent || '    ');
  return { key, start, end, source: compact(source), syntax: SYNTAX, write };
}

function addPattern(file: ResourceFile, pattern: Pattern, key: string): void {
  const value = patternValue(file, pattern, key);
  const [first, second] = pattern.elements;
  // The variants of a lone selector have taken its key.
  if (second || first.type === 'TextElement' || first.expression.type !== 'SelectExpression') file.addAt(value);
}

export function parseFluent(file: ResourceFile): void {
  let depth = 0;
  for (const [mark] of file.text.matchAll(/[{}()]|\n(?=[a-zA-Z#-])/g)) {
    depth = mark === '\n' ? 0 : Math.max(0, depth + ('{('.includes(mark) ? 1 : -1));
    checkNesting(depth, { file: file.path });
  }
  for (const entry of parse(file.text, { withSpans: true }).body) {
    if (entry.type === 'Junk') {
      file.fail(`not valid Fluent: ${entry.annotations[0].message}`, entry.annotations[0].span?.start ?? 0);
    }
    // The attributes of a term are facts of grammar, such as its gender.
    if (entry.type === 'Term') addPattern(file, entry.value, `-${entry.id.name}`);
    if (entry.type !== 'Message') continue;
    if (entry.value) addPattern(file, entry.value, entry.id.name);
    for (const { id, value } of entry.attributes) {
      if (!NOT_TEXT.test(id.name)) addPattern(file, value, `${entry.id.name}.${id.name}`);
    }
  }
}
