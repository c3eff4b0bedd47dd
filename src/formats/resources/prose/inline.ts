// What HTML and Markdown have in common: runs of text with markup that nests.
import type { Syntax } from '../../../text/segments/grammars.js';
import { type Content, compact, type Tag } from '../../../text/segments/segment.js';
import { trimSpaces } from '../../spacing.js';
import { hasLetters, type ResourceFile, type Value } from '../file.js';
import type { Message } from '../message.js';

export const PROSE: Syntax = ['paths', 'placeholders', 'shortcuts'];

/** Text, a lone tag, or a pair of tags around `children`. */
export interface Inline {
  start: number;
  end: number;
  content: Content;
  /** Absent if they must not be translated apart from the tags. */
  children?: Inline[];
}

export const textAt = (start: number, end: number, text: string): Inline => ({ start, end, content: [text] });

export const tagAt = (file: ResourceFile, start: number, end: number, tag: Omit<Tag, 'raw'>): Inline => ({
  start,
  end,
  content: [{ ...tag, raw: file.nest(start, end) }],
});

/** An element from `start` to `end`, whose tags are what its children leave of it. */
export function pairAround(file: ResourceFile, start: number, end: number, id: string, children: Inline[]): Inline {
  if (children.length === 0) return tagAt(file, start, end, { kind: 'standalone', id });
  const opening: Tag = { kind: 'start', id, raw: file.nest(start, children[0].start) };
  const closing: Tag = { kind: 'end', id, raw: file.nest(children[children.length - 1].end, end) };
  return { start, end, children, content: [opening, ...children.flatMap(({ content }) => content), closing] };
}

/** The inlines of sibling nodes. What lies between them, such as a comment or a stray tag, stands alone. */
export function withGaps<Node extends { start: number; end: number }>(
  file: ResourceFile,
  nodes: Node[],
  inlinesOf: (node: Node) => Inline[],
): Inline[] {
  return nodes.flatMap((node, at) => {
    const gapStart = nodes[at - 1]?.end ?? node.start;
    const gap = gapStart < node.start ? [tagAt(file, gapStart, node.start, { kind: 'standalone', id: '' })] : [];
    return [...gap, ...inlinesOf(node)];
  });
}

const isText = (part: Content[number]): part is string => typeof part === 'string';
const hasOwnWords = ({ content, children }: Inline): boolean => !children && hasLetters(content.filter(isText));
const isEdge = ({ content }: Inline): boolean =>
  content.length === 1 &&
  (isText(content[0]) ? trimSpaces(content[0]) === '' : /standalone|break/.test(content[0].kind));

/** Adds a run as one message. If all its words are within elements, as in a row of links, each of those is one. */
export function addRun(file: ResourceFile, run: Inline[], write: Value['write']): Message[] {
  if (!run.some(hasOwnWords)) return run.flatMap(({ children = [] }) => addRun(file, children, write));
  const kept = run.slice(
    run.findIndex((node) => !isEdge(node)),
    run.findLastIndex((node) => !isEdge(node)) + 1,
  );
  const [from, to] = [kept[0].start, kept[kept.length - 1].end];
  const written = file.text.slice(from, to);
  const start = from + written.search(/[^ \t\n\r]/);
  const source = compact(kept.flatMap(({ content }) => content)).map((part, at, { length }) => {
    if (!isText(part)) return part;
    const text = part.replace(/[ \t\n\r]+/g, ' ');
    return text.slice(at === 0 && text[0] === ' ' ? 1 : 0, at === length - 1 && text.endsWith(' ') ? -1 : undefined);
  });
  return [
    file.addAt({ start, end: start + trimSpaces(written).length, source: compact(source), syntax: PROSE, write }),
  ];
}
