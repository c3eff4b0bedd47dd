import type { Heading, Link, Nodes, Paragraph, PhrasingContent, TableCell } from 'mdast';
import { isMap, isScalar } from 'yaml';
import { type Content, type Tag, textOfContent } from '../../../text/segments/segment.js';
import { checkLength, checkNesting, MAX_TREE_LENGTH } from '../../limits.js';
import { hasLetters, type ResourceFile } from '../file.js';
import { yamlRoots } from '../keyed/yaml.js';
import { scalarValue } from '../keyed/yaml-scalar.js';
import type { Message } from '../message.js';
import { addHtml, CODE_ELEMENTS } from './html.js';
import { addRun, type Inline, PROSE, pairAround, tagAt, textAt } from './inline.js';
import { markdownTree, writeMarkdown } from './markdown-writer.js';

const FRONT_MATTER_TEXT = /^(?:title|subtitle|description|summary)$/;
/** What GitHub and site generators put around the text of a block: `[!NOTE]`, `:::tip`, `!!! note`, `{#id}`. */
const OPENER = /^(?:\[![A-Z]+\]|:::.*|!!! .*)(?:\r?\n[> \t]*|$)/;
const CLOSER = /(?:\r?\n[> \t]*:::| \{[#:][^{}]{1,200}\})$/;
const OPENING_MARKS = /(?:[*_[>] ?|[-+] ){100,1000}/g;
const ALT_TEXT = /^!\[((?:[^[\]\\\n`*]|\\.)+)\](?:\(|\[[^\]])/;

const spanOf = ({ position }: Nodes): [number, number] => [position?.start.offset ?? 0, position?.end.offset ?? 0];

/** The anchor that GitHub and most site generators give a heading. */
const slugOf = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

class MarkdownReader {
  private readonly headings: Map<string, Message> = new Map();

  constructor(private readonly file: ResourceFile) {}

  addBlock(node: Nodes, isContained: boolean = false): void {
    const [start, end] = spanOf(node);
    if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'tableCell') this.addText(node);
    else if (node.type === 'yaml') this.addFrontMatter(end);
    // The lines of HTML in a quotation start with marks that are no part of it.
    else if (node.type === 'html' && !isContained) addHtml(this.file, start, end);
    else if ('children' in node)
      for (const child of node.children) this.addBlock(child, isContained || node.type === 'blockquote');
  }

  private addFrontMatter(end: number): void {
    const { file } = this;
    const [root] = yamlRoots(file, file.text.slice(0, file.text.lastIndexOf('---', end - 3)));
    for (const { key, value: node } of isMap(root) ? root.items : []) {
      const value = isScalar(key) && FRONT_MATTER_TEXT.test(`${key.value}`) && scalarValue(file, node);
      if (value) file.addAt({ ...value, syntax: PROSE });
    }
  }

  private addText(node: Paragraph | Heading | TableCell): void {
    const { file } = this;
    if (file.text.startsWith('$$', spanOf(node)[0])) return;
    const run = this.runOf(node.children);
    for (const [inline, pattern] of [
      [run[0], OPENER],
      [run.at(-1), CLOSER],
    ] as const) {
      const mark =
        inline && typeof inline.content[0] === 'string' && pattern.exec(file.text.slice(inline.start, inline.end));
      if (!mark) continue;
      if (pattern === OPENER) inline.start += mark[0].length;
      else inline.end -= mark[0].length;
      inline.content = [(inline.content[0] as string).replace(pattern, '')];
    }
    const messages = addRun(file, run, (content) => writeMarkdown(content, node.type === 'tableCell'));
    const slug = node.type === 'heading' && messages.length === 1 && slugOf(textOfContent(messages[0].source));
    if (slug && !this.headings.has(slug) && !CLOSER.test(file.text.slice(...spanOf(node))))
      this.headings.set(slug, messages[0]);
  }

  private runOf(nodes: PhrasingContent[]): Inline[] {
    const run: Inline[] = [];
    // All from `<code>` to `</code>` is one tag.
    let code: { name: string; start: number } | undefined;
    for (const [at, node] of nodes.entries()) {
      const [start, end] = spanOf(node);
      const [, slash, name] = (node.type === 'html' && /^<(\/?)(\w+)/.exec(node.value)) || [];
      if (!code && !slash && CODE_ELEMENTS.has(name)) code = { name, start };
      if (!code) run.push(this.inlineOf(node, start, node.type === 'break' ? spanOf(nodes[at + 1] ?? node)[0] : end));
      else if ((slash && name === code.name) || at === nodes.length - 1) {
        run.push(tagAt(this.file, code.start, end, { kind: 'literal', id: this.file.text.slice(code.start, end) }));
        code = undefined;
      }
    }
    return run;
  }

  private inlineOf(node: PhrasingContent, start: number, end: number): Inline {
    const { file } = this;
    const raw = file.text.slice(start, end);
    const tag = (kind: Tag['kind'], id: string, text?: string): Inline => tagAt(file, start, end, { kind, id, text });
    switch (node.type) {
      case 'text':
        return textAt(start, end, node.value);
      case 'inlineCode':
        return tag('literal', raw, node.value);
      case 'break':
        return tag('break', '');
      case 'html': {
        const [, slash, name = ''] = /^<(\/?)(\w+)/.exec(raw) ?? [];
        addHtml(file, start, end);
        return tag(name === 'br' ? 'break' : slash ? 'end' : 'start', `<${name}>`);
      }
      case 'image':
      case 'imageReference': {
        const [altEnd, source] = [start + 2 + (ALT_TEXT.exec(raw)?.[1].length ?? 0), [node.alt ?? '']];
        const write = (content: Content): string => writeMarkdown(content, true);
        if (altEnd > start + 2 && hasLetters(source))
          file.addAt({ start: start + 2, end: altEnd, source, syntax: PROSE, write });
        return tag('standalone', 'image');
      }
      case 'link':
        if (!raw.startsWith('[')) return tag('literal', node.url, raw);
        this.followHeading(node, end);
        return pairAround(file, start, end, `link ${node.url.replace(/^#.*/, '#')}`, this.runOf(node.children));
      case 'linkReference': {
        const { children, content, ...span } = pairAround(
          file,
          start,
          end,
          `link ${node.identifier}`,
          this.runOf(node.children),
        );
        if (node.referenceType === 'full' || !children) return { ...span, children, content };
        // The text of `[guide]` is also its label, which a translation must then spell out.
        const label = raw.replace(/\[\]$/, '').replace(/\n[> \t]*/g, ' ');
        return { ...span, content: content.with(-1, { ...(content.at(-1) as Tag), raw: `]${label}` }) };
      }
      case 'footnoteReference':
        return tag('standalone', raw);
      default:
        return pairAround(file, start, end, node.type, this.runOf(node.children));
    }
  }

  /** A link to a heading of this file follows its translation. */
  private followHeading({ url }: Link, end: number): void {
    if (!url.startsWith('#') || !this.file.text.endsWith(`(${url})`, end)) return;
    this.file.replace(end - url.length, end - 1, (translations) => {
      const content = translations.get(this.headings.get(url.slice(1)) as Message)?.content;
      return content && slugOf(textOfContent(content));
    });
  }
}

export function parseMarkdown(file: ResourceFile): void {
  checkLength('the Markdown', file.text.length, MAX_TREE_LENGTH, { file: file.path });
  // The parser would take minutes over them.
  for (const { 0: marks, index } of file.text.matchAll(OPENING_MARKS)) {
    const isRule = /^[\r\n]?$/.test(file.text.charAt(index + marks.length)) && !/[[>]/.test(marks);
    if (!isRule) checkNesting(marks.replaceAll(' ', '').length, { file: file.path, line: file.lineAt(index) });
  }
  const tree = markdownTree(file.text);
  const checkDepth = (node: Nodes, depth: number): void => {
    checkNesting(depth, { file: file.path, line: node.position?.start.line });
    if ('children' in node) for (const child of node.children) checkDepth(child, depth + 1);
  };
  checkDepth(tree, 0);
  new MarkdownReader(file).addBlock(tree);
}
