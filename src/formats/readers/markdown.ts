import type { Nodes } from 'mdast';
import { markdownTree } from '../resources/prose/markdown-writer.js';
import { textOfHtml } from './html.js';

const BLOCKS = ['root', 'blockquote', 'list', 'listItem', 'table', 'footnoteDefinition'];

function proseOf(node: Nodes): string {
  if (node.type === 'text' || node.type === 'inlineCode') return node.value.replace(/[\r\n]+/g, ' ');
  if (node.type === 'break') return '\n';
  if (node.type === 'html') return textOfHtml(node.value);
  if (!('children' in node)) return '';
  const parts = node.children.map(proseOf).filter((part) => part !== '');
  // A reader sees bullets and numbers, and they are signs of a genre.
  const marked = parts.map((part, at) =>
    node.type === 'list' ? `${node.ordered ? `${at + 1}.` : '-'} ${part}` : part,
  );
  return marked.join(BLOCKS.includes(node.type) ? '\n' : node.type === 'tableRow' ? ' ' : '');
}

/** What a reader of the page sees, a line for each block, without blocks of code. */
export const proseOfMarkdown = (markdown: string): string => proseOf(markdownTree(markdown));
