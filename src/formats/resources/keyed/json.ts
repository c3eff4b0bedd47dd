import { type Node, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { peek } from '../../../core/peek.js';
import { type Content, compact, writeContent } from '../../../text/segments/segment.js';
import { MESSAGE } from '../../../text/segments/syntax.js';
import type { Input } from '../../input.js';
import { isRequested } from '../../languages.js';
import { checkNesting } from '../../limits.js';
import { layoutOf } from '../../readers/columns.js';
import type { LanguagePair } from '../../types.js';
import type { ResourceFile, Value } from '../file.js';
import { addMembers, type Member } from './members.js';

const SNIFFED_LENGTH = 2 ** 16;
/** What Chrome and FormatJS keep beside the text of a message. */
const DESCRIBED = { texts: ['message', 'defaultMessage'], notes: ['description', 'placeholders'] };
const CHROME_PLACEHOLDER = /(\$[\w@]+\$|\$\d|\$\$+)/;
/** ARB describes a message under `@name`. */
const METADATA = /^(?:@|\$schema$)/;

function treeOf(text: string, file: string, errors?: ParseError[]): Node | undefined {
  let depth = 0;
  const enter = (_offset: number, _length: number, line: number): void =>
    checkNesting(++depth, { file, line: line + 1 });
  const leave = (): void => void depth--;
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
  return parseTree(text, errors, { allowTrailingComma: true });
}

const endOf = ({ offset, length }: Node): number => offset + length;
const propertiesOf = (node?: Node): Node[][] =>
  node?.type === 'object' ? (node.children ?? []).map(({ children = [] }) => children) : [];

/** Whether an object is one pair or one document, as opposed to messages that have a key such as `text` among them. */
function isRecord(root: Node, languages: LanguagePair): boolean {
  const names = propertiesOf(root).flatMap(([name, value]) =>
    name.value === 'translation' && value?.type === 'object' ? propertiesOf(value).map(([inner]) => inner) : name,
  );
  const { texts, ...labels } = layoutOf(
    names.map(({ value }) => value),
    languages,
  );
  const hasText = texts.some(({ role, language }) => role || isRequested(language, languages));
  return hasText && texts.length + Object.keys(labels).length > (2 / 3) * names.length;
}

/** Tells messages, which are a single object, from records. */
export async function withJsonKind(input: Input, languages: LanguagePair): Promise<Input> {
  const { head, all } = await peek(input.text, SNIFFED_LENGTH);
  const start = head.join('');
  const root = /^\s*[{/]/.test(start) ? treeOf(start, input.path) : undefined;
  const isMessages =
    root?.type === 'object' && !/^[\s,]*\{/.test(start.slice(endOf(root))) && !isRecord(root, languages);
  return { ...input, format: isMessages ? 'messages' : 'json', text: all };
}

function isDescribed(node: Node): boolean {
  const names: string[] = propertiesOf(node).map(([{ value }]) => value);
  const texts = names.filter((name) => !DESCRIBED.notes.includes(name));
  return texts.length === 1 && DESCRIBED.texts.includes(texts[0]);
}

const withPlaceholders = (text: string): Content =>
  text.split(CHROME_PLACEHOLDER).map((raw, at) => (at % 2 ? { kind: 'argument', id: raw.toLowerCase(), raw } : raw));

const stringValue = (node: Node, source: Content): Value => ({
  start: node.offset,
  end: endOf(node),
  source: compact(source),
  syntax: MESSAGE,
  write: (content) => JSON.stringify(writeContent(content)),
});

function addNode(file: ResourceFile, parent: Node, path: string): void {
  const members = (parent.children ?? []).map((child, at): Member => {
    const [{ value: name }, node] =
      child.type === 'property' ? (child.children as Node[]) : [{ value: `${at}` }, child];
    const member = { name, start: child.offset, end: endOf(child) };
    if (name === '@@locale' && node.type === 'string') {
      file.declare({ from: node.value }, file.lineAt(node.offset));
      file.replace(node.offset, endOf(node), JSON.stringify(file.translating?.to.replaceAll('-', '_') ?? ''));
    }
    if (METADATA.test(name)) return member;
    if (node.type === 'string') return { ...member, value: stringValue(node, [node.value]) };
    return { ...member, descend: (key) => addNode(file, node, key) };
  });
  addMembers(file, path, members, ({ start }) => `,${file.spaceBefore(start)}`);
}

export function parseJson(file: ResourceFile): void {
  const errors: ParseError[] = [];
  const root = treeOf(file.text, file.path, errors) as Node;
  for (const { error, offset } of errors) {
    file.fail(
      `not valid JSON: ${printParseErrorCode(error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase()}`,
      offset,
    );
  }
  const messages = propertiesOf(root).filter(([name]) => !METADATA.test(name.value));
  if (!messages.every(([, node]) => isDescribed(node))) addNode(file, root, '');
  else {
    for (const [{ value: key }, message] of messages) {
      for (const [name, node] of propertiesOf(message)) {
        const isText = DESCRIBED.texts.includes(name.value) && node.type === 'string';
        if (isText) file.addAt({ ...stringValue(node, withPlaceholders(node.value)), key });
      }
    }
  }
}
