import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { frontmatter } from 'micromark-extension-frontmatter';
import { gfm } from 'micromark-extension-gfm';
import type { Content, Tag } from '../../../text/segments/segment.js';

const OPTIONS = {
  extensions: [gfm(), frontmatter(['yaml', 'toml'])],
  // The one transform finds more addresses in text, but makes nodes without positions.
  mdastExtensions: [
    ...gfmFromMarkdown().map((each) => ({ ...each, transforms: [] })),
    frontmatterFromMarkdown(['yaml', 'toml']),
  ],
};
const ELEMENTS: Partial<Record<string, string>> = { emphasis: 'em', strong: 'strong', delete: 'del' };
const RESERVED = /[\\`*[\]~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?! )|&(?=#?\w+;)|#$/gu;
const STARTS_BLOCK = /^( *\d{1,9}(?=[.)](?: |$))| *(?=[#>+=|:-]|\$\$|!!!))/;

export const markdownTree = (text: string): Root => fromMarkdown(text, OPTIONS);

const rawOf = (part?: Content[number]): string => (typeof part === 'object' ? part.raw : '');

/** Escapes text, also where it would join its neighbours to make an image, a link or a longer address. */
function escapedParts(content: Content, isInTable: boolean): string {
  const parts = content.map((part, at) => {
    const [before, after] = [content[at - 1], rawOf(content[at + 1])];
    if (typeof part !== 'string')
      return rawOf(before).endsWith('`') && part.raw.startsWith('`') ? ` ${part.raw}` : part.raw;
    let text = part.replace(RESERVED, '\\$&');
    if (isInTable) text = text.replaceAll('|', '\\|');
    if (at === 0 || rawOf(before).includes('\n')) text = text.replace(STARTS_BLOCK, '$1\\');
    if (rawOf(before).endsWith(']')) text = text.replace(/^[(:]/, '\\$&');
    if (/^(?:https?:|www\.)/.test(rawOf(before)) && !/^[.,:;!?)]*(?: |$)/.test(text)) text = ` ${text}`;
    return after.startsWith('[') ? text.replace(/!$/, '\\!') : text;
  });
  return parts.join('');
}

const emphasesIn = (node: Nodes): string[] => [
  ...(node.type in ELEMENTS ? [node.type] : []),
  ...('children' in node ? node.children.flatMap(emphasesIn) : []),
];

const isEmphasis = (part: Content[number]): part is Tag => typeof part !== 'string' && part.id in ELEMENTS;

/** Whether `*` makes emphasis depends on the characters around it. Where it would not, HTML is written. */
export function writeMarkdown(content: Content, isInTable: boolean = false): string {
  const text = escapedParts(content, isInTable);
  const meant = content.flatMap((part) => (isEmphasis(part) && part.kind === 'start' ? part.id : []));
  if (meant.length === 0 || emphasesIn(markdownTree(text)).join() === meant.join()) return text;
  const asHtml = (tag: Tag): Tag => ({ ...tag, raw: `<${tag.kind === 'end' ? '/' : ''}${ELEMENTS[tag.id]}>` });
  return escapedParts(
    content.map((part) => (isEmphasis(part) ? asHtml(part) : part)),
    isInTable,
  );
}
