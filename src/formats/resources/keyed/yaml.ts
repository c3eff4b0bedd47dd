import { isCollection, isMap, isNode, isPair, isScalar, parseAllDocuments } from 'yaml';
import { languageNamed } from '../../languages.js';
import { checkLength, MAX_TREE_LENGTH } from '../../limits.js';
import type { ResourceFile } from '../file.js';
import { addMembers, type Member } from './members.js';
import { scalarValue, writeScalar } from './yaml-scalar.js';

/** Rails reads these as settings. */
const SETTINGS =
  /^date\.order$|^number\.(?:.*\.)?(?:format|decimal_units|storage_units)\.(?:format|negative_format|round_mode)$/;

const rangeOf = (node: unknown): number[] => (isNode(node) && node.range) || [];

function addNode(file: ResourceFile, parent: unknown, path: string): void {
  if (!isCollection(parent) || SETTINGS.test(path)) return;
  const members = parent.items.flatMap((item, at): Member[] => {
    const [key, node] = isPair(item) ? [item.key, item.value] : [undefined, item];
    const name = isScalar(key) ? (key.source ?? '') : `${at}`;
    const value = SETTINGS.test(`${path}.${name}`) ? undefined : scalarValue(file, node, parent.flow);
    const [start] = rangeOf(key ?? node);
    const written = file.text.slice(start, rangeOf(node)[1] ?? rangeOf(key)[1]);
    const member = { name, start, end: start + written.trimEnd().length };
    // An anchor must not be copied to a new plural form, nor lost with an old one.
    const descend = (inner: string): unknown =>
      value ? file.addAt({ ...value, key: inner }) : addNode(file, node, inner);
    return [value && isScalar(node) && !node.anchor ? { ...member, value } : { ...member, descend }];
  });
  addMembers(file, path, members, ({ start }) => (parent.flow ? ', ' : file.lineEnd + file.indentAt(start)));
}

/** Rails puts all under the code of the language, which is then no part of the keys. */
function belowLanguage(file: ResourceFile, root: unknown): unknown {
  const { key, value } = (isMap(root) && root.items.length === 1 && root.items[0]) || {};
  if (!isScalar(key) || !isMap(value) || !languageNamed(key.source ?? '', { from: file.language })) return root;
  const [start, end] = rangeOf(key);
  file.declare({ from: key.source }, file.lineAt(start));
  if (file.translating) file.replace(start, end, writeScalar(file.translating.to.replaceAll('_', '-'), key.type));
  return value;
}

/** The root of each document in `text`, with which the file starts. */
export function yamlRoots(file: ResourceFile, text: string): unknown[] {
  checkLength('the YAML', text.length, MAX_TREE_LENGTH, { file: file.path });
  return parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false }).map(({ errors, contents }) => {
    for (const { message, pos } of errors) file.fail(`not valid YAML: ${message}`, pos[0]);
    return contents;
  });
}

export function parseYaml(file: ResourceFile): void {
  for (const root of yamlRoots(file, file.text)) addNode(file, belowLanguage(file, root), '');
}
