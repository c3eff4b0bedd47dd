import type { SchemaElement, SchemaTree } from 'hyparquet';
import type { Node } from 'jsonc-parser';

/** The narrowest type that holds all values seen in one place. Values of several kinds make `text`. */
export interface Shape {
  kind?: 'boolean' | 'integer' | 'double' | 'text' | 'list' | 'struct';
  /** Has an integer that a double would round. */
  isLong?: boolean;
  /** A list's one member is `element`. */
  members: Map<string, Shape>;
}

export interface Column {
  element: SchemaElement;
  children: Column[];
}

/** An object with more keys is a dictionary, and is kept as JSON text. */
const MOST_MEMBERS = 256;
const repetition_type = 'OPTIONAL';
const LEAVES: Record<string, Partial<SchemaElement>> = {
  boolean: { type: 'BOOLEAN' },
  integer: { type: 'INT64' },
  double: { type: 'DOUBLE' },
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
};

export const sourceOf = ({ offset, length }: Node, json: string): string => json.slice(offset, offset + length);

export const membersOf = ({ children = [] }: Node): [string, Node][] =>
  children.map(({ children: [key, value] = [] }) => [key.value, value]);

function kindOf(node: Node, json: string): Shape['kind'] {
  if (node.type !== 'number') {
    return ({ boolean: 'boolean', array: 'list', object: 'struct' } as const)[node.type as 'array'] ?? 'text';
  }
  const digits = sourceOf(node, json);
  if (/[.e]/i.test(digits)) return 'double';
  return BigInt.asIntN(64, BigInt(digits)) === BigInt(digits) ? 'integer' : 'text';
}

export function memberOf({ members }: Shape, name: string): Shape {
  if (!members.has(name)) members.set(name, { members: new Map() });
  return members.get(name) as Shape;
}

/** Widens a shape to hold a value. */
export function widen(shape: Shape, node: Node, json: string): void {
  if (node.type === 'null' || shape.kind === 'text') return;
  const kind = kindOf(node, json);
  shape.isLong ||= kind === 'integer' && !Number.isSafeInteger(node.value);
  const areNumbers = [kind, shape.kind].every((each) => each === 'integer' || each === 'double');
  if ((shape.kind ?? kind) === kind) shape.kind = kind;
  else shape.kind = areNumbers && !shape.isLong ? 'double' : 'text';
  if (shape.kind === 'list') for (const item of node.children ?? []) widen(memberOf(shape, 'element'), item, json);
  if (shape.kind === 'struct') for (const [name, value] of membersOf(node)) widen(memberOf(shape, name), value, json);
  if (shape.members.size > MOST_MEMBERS) shape.kind = 'text';
}

const group = (element: SchemaElement, children: Column[]): Column => ({
  element: { ...element, num_children: children.length },
  children,
});

export function columnOf(name: string, shape: Shape): Column {
  if (shape.kind === 'list') {
    const items = group({ name: 'list', repetition_type: 'REPEATED' }, [
      columnOf('element', memberOf(shape, 'element')),
    ]);
    return group({ name, repetition_type, converted_type: 'LIST' }, [items]);
  }
  if (shape.kind === 'struct' && shape.members.size > 0) {
    const members = [...shape.members].map(([key, member]) => columnOf(key, member));
    return group({ name, repetition_type }, members);
  }
  return { element: { name, repetition_type, ...(LEAVES[shape.kind ?? 'text'] ?? LEAVES.text) }, children: [] };
}

const NANOSECONDS: Partial<SchemaElement> = {
  type: 'INT64',
  logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: false, unit: 'NANOS' },
};

/** A column of a Parquet input, as the writer can write it. */
export function inherited({ element, children }: SchemaTree): Column {
  const copy = { ...element, ...(element.type === 'INT96' && NANOSECONDS) };
  // The writer gives its width a type that Arrow refuses, and `converted_type` says the same.
  if (copy.logical_type?.type === 'INTEGER') copy.logical_type = undefined;
  return { element: copy, children: children.map(inherited) };
}

export const elementsOf = ({ element, children }: Column): SchemaElement[] => [
  element,
  ...children.flatMap(elementsOf),
];
