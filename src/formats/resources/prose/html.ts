import { primaryLanguage, wordSet } from '../../../text/language.js';
import { type Content, writeContent } from '../../../text/segments/segment.js';
import { INLINE_ELEMENTS } from '../../readers/html.js';
import { declareUtf8 } from '../../readers/xml-source.js';
import { flatten } from '../../spacing.js';
import { escapeXml, quoteXml } from '../../xml-escape.js';
import { hasLetters, type ResourceFile } from '../file.js';
import { type HtmlElement, type HtmlNode, parseHtmlTree } from './html-tree.js';
import { addRun, type Inline, PROSE, pairAround, tagAt, textAt, withGaps } from './inline.js';

export const CODE_ELEMENTS = wordSet('code kbd samp tt var');
const NOT_TEXT = wordSet('script style pre textarea svg math iframe xmp noembed noframes');
/** Beside inline elements, these stand within a sentence. */
const EMBEDDED = wordSet('br input svg math acronym strike nobr ruby rt rp');
const TEXT_ATTRIBUTES = wordSet('alt title placeholder label aria-label aria-description');
const TEXT_METADATA = /^(?:(?:og|twitter):)?(?:title|description|keywords)$/i;
const RIGHT_TO_LEFT = wordSet('ar ckb dv fa he ps sd ug ur yi');

const attributeOf = ({ attributes }: HtmlElement, name: string): string => attributes.get(name)?.text ?? '';

const written = (content: Content): string =>
  writeContent(content, (text) => escapeXml(text).replaceAll('&gt;', '>').replaceAll('\u00a0', '&nbsp;'));

function isTranslated(element: HtmlElement, isInherited: boolean): boolean {
  const flag = attributeOf(element, 'translate').toLowerCase();
  return flag === 'yes' || (isInherited && flag !== 'no' && !/\bnotranslate\b/.test(attributeOf(element, 'class')));
}

function holdsText(element: HtmlElement, attribute: string): boolean {
  if (attribute === 'value')
    return /^(?:button|reset|submit)$/i.test(attributeOf(element, 'type')) && element.name === 'input';
  if (attribute === 'content')
    return TEXT_METADATA.test(attributeOf(element, 'name') || attributeOf(element, 'property'));
  return TEXT_ATTRIBUTES.has(attribute) && element.name !== 'link';
}

function addAttributes(file: ResourceFile, element: HtmlElement): void {
  for (const [name, { start, end, text }] of element.attributes) {
    if (!holdsText(element, name) || !hasLetters([text])) continue;
    file.addAt({
      start,
      end,
      source: [flatten(text)],
      syntax: PROSE,
      write: (content) => quoteXml(writeContent(content)),
    });
  }
}

/** States the language, direction and encoding of the translation. */
function relabel(file: ResourceFile, element: HtmlElement, language: string): void {
  const { name: kind, attributes } = element;
  for (const [name, { start, end, text }] of attributes) {
    const charset = name === 'charset' ? /^(?!utf-8).+/i : /(?<=^text\/html; ?charset=)(?!utf-8).+/i;
    if (kind === 'meta' && charset.test(text)) file.replace(start, end, quoteXml(text.replace(charset, 'utf-8')));
    if (kind === 'html' && /^(?:xml:)?lang$/.test(name))
      file.replace(start, end, quoteXml(language.replaceAll('_', '-')));
  }
  if (kind !== 'html') return;
  const [direction, isRightToLeft] = [attributes.get('dir'), RIGHT_TO_LEFT.has(primaryLanguage(language))];
  if (direction && direction.text !== 'auto')
    file.replace(direction.start, direction.end, isRightToLeft ? '"rtl"' : '"ltr"');
  else if (!direction && isRightToLeft) file.replace(element.contentStart - 1, element.contentStart - 1, ' dir="rtl"');
}

const isInline = (node: HtmlNode): boolean =>
  'text' in node ||
  ((INLINE_ELEMENTS.has(node.name) || EMBEDDED.has(node.name)) &&
    (NOT_TEXT.has(node.name) || node.children.every(isInline)));

const textIn = (node: HtmlNode): string => ('text' in node ? node.text : node.children.map(textIn).join(''));

function inlinesOf(file: ResourceFile, node: HtmlNode): Inline[] {
  if ('text' in node) return [textAt(node.start, node.end, node.text)];
  const { name, start, end, contentStart, contentEnd, children } = node;
  if (CODE_ELEMENTS.has(name) || NOT_TEXT.has(name) || !isTranslated(node, true)) {
    const text = NOT_TEXT.has(name) ? '' : flatten(textIn(node));
    return [tagAt(file, start, end, { kind: text ? 'literal' : 'standalone', id: `${name} ${text}`, text })];
  }
  addAttributes(file, node);
  const id = `${name} ${attributeOf(node, 'href')}`;
  if (contentEnd !== undefined) return [pairAround(file, start, end, id, runOf(file, children))];
  const opening = tagAt(file, start, children[0]?.start ?? contentStart, {
    kind: name === 'br' ? 'break' : 'standalone',
    id,
  });
  return [opening, ...runOf(file, children)];
}

const runOf = (file: ResourceFile, nodes: HtmlNode[]): Inline[] =>
  withGaps(file, nodes, (node) => inlinesOf(file, node));

function addBlocks(file: ResourceFile, nodes: HtmlNode[], isText: boolean): void {
  let first = 0;
  const endRun = (end: number): void => {
    if (isText) addRun(file, runOf(file, nodes.slice(first, end)), written);
    first = end + 1;
  };
  for (const [at, node] of nodes.entries()) {
    if ('text' in node || (isText && isInline(node))) continue;
    endRun(at);
    const isOwnText = isTranslated(node, isText);
    if (file.translating) relabel(file, node, file.translating.to);
    if (isOwnText) addAttributes(file, node);
    if (!NOT_TEXT.has(node.name) && !CODE_ELEMENTS.has(node.name)) addBlocks(file, node.children, isOwnText);
  }
  endRun(nodes.length);
}

/** Adds the text in a span of the file. */
export const addHtml = (file: ResourceFile, start: number, end: number): void =>
  addBlocks(file, parseHtmlTree(file, start, end), true);

export function parseHtml(file: ResourceFile): void {
  declareUtf8(file);
  addHtml(file, 0, file.text.length);
}
