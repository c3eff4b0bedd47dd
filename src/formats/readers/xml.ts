import { SaxesParser } from 'saxes';
import { remembered } from '../../core/collections.js';
import { InputError } from '../../core/errors.js';
import { slices } from '../batches.js';
import type { Input } from '../input.js';
import { checkLength, checkNesting, MAX_HELD_LENGTH, MAX_UNIT_LENGTH } from '../limits.js';
import { countLineBreaks } from '../spacing.js';

export interface XmlElement {
  /** In lower case, without its prefix. */
  name: string;
  /** Each is here under its name in lower case too. */
  attributes: Record<string, string>;
  children: (XmlElement | string)[];
  parent?: XmlElement;
  line: number;
  /** Offsets into the text, just past the opening tag and just past the whole element. */
  contentStart: number;
  end: number;
}

export interface XmlShape {
  roots: string[];
  /** Elements to deliver whole. Nothing outside them is kept but the attributes of their ancestors. */
  records: string[];
}

/** Small batches of elements die young, which spares the garbage collector. */
const SLICE_LENGTH = 2 ** 15;
const BARE_AMPERSAND = /&(?!(?:amp|lt|gt|quot|apos|#\w+);)/;

const localName = remembered((qualified) => qualified.slice(qualified.indexOf(':') + 1).toLowerCase());

export const attribute = ({ attributes }: XmlElement, name: string): string | undefined =>
  attributes[name] || undefined;

function withLowerCaseNames(attributes: Record<string, string>): Record<string, string> {
  for (const name in attributes) attributes[name.toLowerCase()] ??= attributes[name];
  return attributes;
}

export function inheritedAttribute(element: XmlElement | undefined, name: string): string | undefined {
  return element && (attribute(element, name) ?? inheritedAttribute(element.parent, name));
}

export function ancestor({ parent }: XmlElement, name: string): XmlElement | undefined {
  return parent && (parent.name === name ? parent : ancestor(parent, name));
}

export const childElements = ({ children }: XmlElement, ...names: string[]): XmlElement[] =>
  children.filter((child): child is XmlElement => typeof child !== 'string' && names.includes(child.name));

/** The outermost elements of these names, at any depth. */
export function descendants(element: XmlElement, ...names: string[]): XmlElement[] {
  const found: XmlElement[] = [];
  const search = ({ children }: XmlElement): void => {
    for (const child of children) {
      if (typeof child === 'string') continue;
      if (names.includes(child.name)) found.push(child);
      else search(child);
    }
  };
  search(element);
  return found;
}

/** In TMX and XLIFF these hold the markup of the original file, not text. */
export const NATIVE_CODE: ReadonlySet<string> = new Set(['bpt', 'ept', 'ph', 'it', 'ut']);

export function isLineBreak(element: XmlElement): boolean {
  const kind = attribute(element, 'ctype') ?? attribute(element, 'type') ?? '';
  return /^(?:lb|x-br|x-tab)$/.test(kind) || attribute(element, 'subtype') === 'xlf:lb';
}

function inlineText(node: XmlElement | string): string {
  if (typeof node === 'string') return node;
  if (node.name === 'cp') {
    const code = Number.parseInt(attribute(node, 'hex') ?? '', 16);
    return code <= 0x10ffff && code >= 0 ? String.fromCodePoint(code) : '';
  }
  if (isLineBreak(node)) return '\n';
  return NATIVE_CODE.has(node.name) ? '' : textOf(node);
}

export const textOf = ({ children }: XmlElement): string =>
  children.length === 1 ? inlineText(children[0]) : children.map(inlineText).join('');

/** Streams the records of a well-formed file. Entities that a DTD declares are refused, never fetched or expanded. */
export async function* readXmlRecords(
  { path: file, text }: Pick<Input, 'path' | 'text'>,
  { roots, records }: XmlShape,
): AsyncGenerator<XmlElement[]> {
  const parser = new SaxesParser();
  const finished: XmlElement[] = [];
  let current: XmlElement | undefined;
  let record: XmlElement | undefined;
  let [depth, lastTag, lastTagLine, length, skippedLines, skipped] = [0, 0, 1, 0, 0, 0];
  let recentText = '';
  const place = (): { file: string; line: number } => ({ file, line: parser.line + skippedLines });
  const passTag = (): void => {
    lastTag = parser.position + skipped;
    lastTagLine = parser.line + skippedLines;
  };

  parser.on('error', (cause) => {
    const problem = cause.message.replace(/^\d+:\d+: |\.$/g, '');
    // The parser notices a bare & only at the next semicolon or the end of the file, which may be far below it.
    const sinceTag = recentText.slice(lastTag - (length - recentText.length));
    const ampersand = /entity|unclosed tag/.test(problem) ? sinceTag.search(BARE_AMPERSAND) : -1;
    if (ampersand < 0) throw new InputError(`not well-formed XML: ${problem}`, { ...place(), cause });
    const line = lastTagLine + countLineBreaks(sinceTag.slice(0, ampersand));
    throw new InputError('not well-formed XML: a bare & or an unknown entity; write & as &amp;', { file, line, cause });
  });
  parser.on('opentag', ({ name: qualified, attributes }) => {
    const name = localName(qualified);
    if (++depth > 1) checkNesting(depth, place());
    else if (!roots.includes(name)) throw new InputError(`expected <${roots[0]}>, but found <${qualified}>`, place());
    passTag();
    const parent = current;
    current = {
      name,
      attributes: withLowerCaseNames(attributes),
      children: [],
      parent,
      line: lastTagLine,
      contentStart: lastTag,
      end: lastTag,
    };
    if (record) parent?.children.push(current);
    else if (records.includes(name)) record = current;
  });
  const addText = (content: string): unknown => record && current?.children.push(content);
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    const element = current as XmlElement;
    passTag();
    element.end = lastTag;
    if (element === record) {
      finished.push(element);
      record = undefined;
    }
    current = element.parent;
    depth--;
  });

  for await (let chunk of text) {
    const isAtStart = length === skipped;
    recentText += chunk;
    length += chunk.length;
    if (isAtStart) {
      // XML forbids the empty lines that editors and scripts leave above the declaration.
      const lead = chunk.slice(0, chunk.length - chunk.trimStart().length);
      skipped += lead.length;
      skippedLines += countLineBreaks(lead);
      chunk = chunk.slice(lead.length);
    }
    for (const slice of slices(chunk, SLICE_LENGTH)) {
      parser.write(slice);
      if (finished.length > 0) yield finished.splice(0);
    }
    if (length - lastTag < recentText.length) recentText = recentText.slice(recentText.length - (length - lastTag));
    if (record) {
      checkLength(`<${record.name}>`, length - record.contentStart, MAX_UNIT_LENGTH, { file, line: record.line });
    }
    checkLength('the text between two tags', length - lastTag, MAX_HELD_LENGTH, place());
  }
  parser.close();
}
