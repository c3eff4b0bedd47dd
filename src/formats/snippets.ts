import type { Syntax } from '../text/segments/grammars.js';
import { type Content, compact, writeContent } from '../text/segments/segment.js';
import { PLAIN_TEXT } from '../text/segments/syntax.js';
import { ResourceFile } from './resources/file.js';
import { parseHtml } from './resources/prose/html.js';
import { type HtmlNode, type HtmlText, parseHtmlTree } from './resources/prose/html-tree.js';
import { addRun, type Inline, pairAround, tagAt, textAt, withGaps } from './resources/prose/inline.js';
import { type Translatable, translatableOf } from './translatable.js';
import type { LanguagePair } from './types.js';
import { escapeXml } from './xml-escape.js';

/** How to read a string that comes with no file around it. The lists name XML elements. */
export interface Markup {
  format?: 'text' | 'html' | 'xml';
  /** Their content stays as it is. */
  ignored?: string[];
  /** Their content is a sentence of its own. */
  splitting?: string[];
  /** They never end a sentence. */
  joining?: string[];
}

const TEXT: Syntax = [...PLAIN_TEXT, 'breaks'];
/** Up to this length a text is one message, which the memory may hold with its line breaks. */
const LONGEST_MESSAGE = 1000;
/** What Weblate sends in the place of a placeholder. */
const STAND_IN = /(\[X\d{1,6}X\])/;

function withStandIns(text: string): Content {
  return compact(text.split(STAND_IN).map((raw, at) => (at % 2 === 0 ? raw : { kind: 'argument', id: raw, raw })));
}

export function addLines(file: ResourceFile, pattern: RegExp = /[^\r\n]+/g): void {
  for (const { 0: text, index: start } of file.text.matchAll(pattern)) {
    file.addAt({ start, end: start + text.length, source: withStandIns(text), syntax: TEXT, write: writeContent });
  }
}

function linesOf(file: ResourceFile, { start, end, text }: HtmlText): Inline[] {
  // The parser gives each entity a node of its own, so in any other the offsets are those of the text.
  if (text.length !== end - start) return [textAt(start, end, text)];
  return [...text.matchAll(/(\r?\n\s*)|[^\r\n]+|\r/g)].map(({ 0: part, 1: lineBreak, index }) => {
    const span = [start + index, start + index + part.length] as const;
    return lineBreak ? tagAt(file, ...span, { kind: 'break', id: '' }) : textAt(...span, part);
  });
}

function addXml(file: ResourceFile, nodes: HtmlNode[], markup: Markup): void {
  const isIn = (names: string[] = [], node: HtmlNode): boolean =>
    'name' in node && names.some((name) => name.toLowerCase() === node.name.toLowerCase());
  const splits = (node: HtmlNode): boolean =>
    'name' in node && !isIn(markup.ignored, node) && (isIn(markup.splitting, node) || node.children.some(splits));
  const runOf = (siblings: HtmlNode[]): Inline[] =>
    withGaps(file, siblings, (node) => {
      if ('text' in node) return linesOf(file, node);
      const { start, end, name } = node;
      const id = file.text.slice(start, node.contentStart);
      if (isIn(markup.ignored, node)) return [tagAt(file, start, end, { kind: 'argument', id })];
      const pair = pairAround(file, start, end, name, runOf(node.children));
      return [isIn(markup.joining, node) ? { ...pair, children: undefined } : pair];
    });
  let first = 0;
  for (const [at, node] of [...nodes, undefined].entries()) {
    if (node && !splits(node)) continue;
    addRun(file, runOf(nodes.slice(first, at)), (content) => writeContent(content, escapeXml));
    if (node && 'name' in node) addXml(file, node.children, markup);
    first = at + 1;
  }
}

/** Opens a string to be translated in place, as a file would be. */
export function openSnippet(text: string, languages: Required<LanguagePair>, markup: Markup = {}): Translatable {
  const file = new ResourceFile('text', text, languages);
  const { format = 'text', ignored = [] } = markup;
  if (format === 'text') addLines(file, text.length > LONGEST_MESSAGE ? undefined : /.+/gs);
  else if (format === 'html' && ignored.length === 0) parseHtml(file);
  else addXml(file, parseHtmlTree(file, 0, text.length, format === 'xml'), markup);
  return translatableOf(file, languages.to);
}
