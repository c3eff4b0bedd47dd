import { Parser } from 'htmlparser2';
import { checkNesting } from '../../limits.js';
import type { ResourceFile } from '../file.js';

export interface HtmlText {
  start: number;
  end: number;
  text: string;
}

export interface HtmlElement {
  name: string;
  start: number;
  end: number;
  contentStart: number;
  /** Absent if it has no closing tag. */
  contentEnd?: number;
  /** The span of each value includes its quotes. */
  attributes: Map<string, HtmlText>;
  children: HtmlNode[];
}

export type HtmlNode = HtmlElement | HtmlText;

const LONGEST_NAME = 80;

/** The nodes in a span of the file, as they are written. Comments and stray tags are the gaps between them. */
export function parseHtmlTree(file: ResourceFile, from: number, to: number, xmlMode: boolean = false): HtmlNode[] {
  const nodes: HtmlNode[] = [];
  const open: HtmlElement[] = [];
  let attributes = new Map<string, HtmlText>();
  const siblings = (): HtmlNode[] => open.at(-1)?.children ?? nodes;
  const pastBracket = (offset: number): number => file.text.indexOf('>', offset - 1) + 1 || to;
  const span = (): [number, number] => {
    const start = from + parser.startIndex;
    // The parser takes `</a >` to end at its space.
    const isInTag = /<\/[^\s<>]+[\s/]$/.test(file.text.slice(Math.max(0, start - LONGEST_NAME), start));
    return [isInTag ? pastBracket(start) : start, from + parser.endIndex + 1];
  };
  const parser: Parser = new Parser(
    {
      onattribute(name: string, text: string): void {
        const [start, end] = span();
        const written = /^([^=]+=\s*)(?:"[^"]*"|'[^']*'|[^\s>]+)/.exec(file.text.slice(start, end));
        if (written && !attributes.has(name))
          attributes.set(name, { start: start + written[1].length, end: start + written[0].length, text });
      },
      onopentag(name: string): void {
        const [start, end] = span();
        const element: HtmlElement = { name, start, end, contentStart: end, attributes, children: [] };
        siblings().push(element);
        checkNesting(open.push(element), { file: file.path, line: file.lineAt(start) });
        attributes = new Map();
      },
      ontext(text: string): void {
        const [start, end] = span();
        siblings().push({ start, end, text });
      },
      onclosetag(_name: string, isImplied: boolean): void {
        // A tag that the file ends in was never opened.
        const element = open.pop();
        if (!element) return;
        if (isImplied) element.end = element.children.at(-1)?.end ?? element.end;
        else [element.contentEnd, element.end] = [span()[0], pastBracket(span()[1])];
      },
    },
    { recognizeSelfClosing: true, xmlMode },
  );
  parser.end(file.text.slice(from, to));
  return nodes;
}
