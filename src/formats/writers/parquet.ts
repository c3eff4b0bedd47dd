import { isDeepStrictEqual } from 'node:util';
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { ByteWriter, ParquetWriter, type SchemaElement as WrittenElement } from 'hyparquet-writer';
import { type Node, parseTree } from 'jsonc-parser';
import { sumBy } from '../../core/numbers.js';
import { timeCount } from '../parquet-time.js';
import type { Field } from '../types.js';
import {
  type Column,
  columnOf,
  elementsOf,
  inherited,
  memberOf,
  membersOf,
  type Shape,
  sourceOf,
  widen,
} from './parquet-schema.js';
import type { Tabular } from './records.js';

const ROW_GROUP_CHARACTERS = 2 ** 23;

/** Unlike `JSON.parse`, leads back to the digits of each number. */
const nodeOf = (json: string): Node =>
  json.startsWith('"')
    ? { type: 'string', value: JSON.parse(json), offset: 0, length: json.length }
    : (parseTree(json) as Node);

function leafValue(node: Node, json: string, { type, converted_type, logical_type }: SchemaElement): unknown {
  const meaning = logical_type?.type ?? converted_type ?? '';
  const text = node.type === 'string' ? node.value : sourceOf(node, json);
  if (['STRING', 'UTF8', 'UUID'].includes(meaning)) return text;
  if (['JSON', 'VARIANT', 'GEOMETRY', 'GEOGRAPHY'].includes(meaning)) return JSON.parse(sourceOf(node, json));
  if (meaning.startsWith('TIMESTAMP')) return timeCount(text);
  if (meaning === 'DATE') return new Date(text);
  if (['DECIMAL', 'FLOAT16'].includes(meaning)) return Number(text);
  if (type === 'BOOLEAN') return node.value;
  if (type === 'INT64') return BigInt(text);
  return type?.endsWith('BYTE_ARRAY') ? Buffer.from(text, 'base64') : Number(text);
}

function cellOf(node: Node, json: string, { element, children }: Column): unknown {
  if (node.type === 'null') return null;
  const meaning = element.logical_type?.type ?? element.converted_type;
  if (children.length === 0 || meaning === 'VARIANT') return leafValue(node, json, element);
  const [first, second] = children[0].children;
  if (meaning === 'LIST') return node.children?.map((item) => cellOf(item, json, first ?? children[0]));
  if (meaning === 'MAP') {
    const keyOf = (key: string): unknown => cellOf(nodeOf(JSON.stringify(key)), '', first);
    return new Map(membersOf(node).map(([key, value]) => [keyOf(key), cellOf(value, json, second)]));
  }
  const members = new Map(membersOf(node));
  return Object.fromEntries(
    children.map((child) => {
      const member = members.get(child.element.name);
      return [child.element.name, member ? cellOf(member, json, child) : null];
    }),
  );
}

async function* rowGroups(batches: AsyncIterable<Field[][]>): AsyncGenerator<Field[][]> {
  const held: Field[][] = [];
  let characters = 0;
  for await (const records of batches) {
    for (const record of records) {
      held.push(record);
      characters += sumBy(record, ([name, json]) => name.length + json.length);
      if (characters < ROW_GROUP_CHARACTERS) continue;
      yield held.splice(0);
      characters = 0;
    }
  }
  if (held.length > 0) yield held;
}

async function* encode(columns: Column[], batches: AsyncIterable<Field[][]>): AsyncGenerator<Uint8Array> {
  const bytes = new ByteWriter();
  const schema = [{ name: 'root', num_children: columns.length }, ...columns.flatMap(elementsOf)];
  const writer = new ParquetWriter({ writer: bytes, schema: schema as WrittenElement[] });
  const written = (): Uint8Array => {
    const copy = bytes.getBytes().slice();
    bytes.index = 0;
    return copy;
  };
  for await (const records of rowGroups(batches)) {
    const rows = records.map((record) => new Map(record.map(([name, json]) => [name, json])));
    const columnData = columns.map((column) => {
      const { name } = column.element;
      const data = rows.map((row) => row.get(name) ?? 'null').map((json) => cellOf(nodeOf(json), json, column));
      return { name, data };
    });
    await writer.write({ columnData, rowGroupSize: rows.length });
    yield written();
  }
  await writer.finish();
  yield written();
}

/** A column keeps the type that it had in Parquet, if all its values agree on one. Other types are inferred. */
export function parquetTable(): Tabular {
  const root: Shape = { members: new Map() };
  const origins = new Map<string, SchemaTree | undefined>();
  const columnNamed = (name: string, shape: Shape): Column => {
    const origin = origins.get(name);
    if (!origin) return columnOf(name, shape);
    const { element, children } = inherited(origin);
    return { element: { ...element, name, repetition_type: 'OPTIONAL' }, children };
  };
  return {
    observe(record) {
      for (const [name, json, origin] of record) {
        const shape = memberOf(root, name);
        if (shape.kind !== 'text') widen(shape, nodeOf(json), json);
        const isAgreed = !origins.has(name) || isDeepStrictEqual(origins.get(name), origin);
        origins.set(name, isAgreed ? origin : undefined);
      }
    },
    encode: (batches) =>
      encode(
        [...root.members].map(([name, shape]) => columnNamed(name, shape)),
        batches,
      ),
  };
}
