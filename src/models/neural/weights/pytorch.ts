import { statSync } from 'node:fs';
import { type Resolver, readPickle } from './pickle.js';
import { readRange, type TensorIndex } from './stored.js';

// What `torch.save` writes: a pickle whose tensors are views of storages, which follow it or share a zip archive with
// it. Many OPUS-MT models are published in no other form.

interface Storage {
  key: string;
  type: string;
  itemBytes: number;
}

interface View {
  storage: Storage;
  start: number;
  dims: number[];
}

interface Contents {
  views: Map<string, View>;
  offsetOf(storage: string): number;
}

const STORAGE_TYPES: Record<string, Omit<Storage, 'key'>> = {
  'torch.FloatStorage': { type: 'F32', itemBytes: 4 },
  'torch.HalfStorage': { type: 'F16', itemBytes: 2 },
  'torch.BFloat16Storage': { type: 'BF16', itemBytes: 2 },
  'torch.LongStorage': { type: 'I64', itemBytes: 8 },
};
/** Far more than the pickles of a model take, or the directory of its archive. */
const WINDOW_BYTES = 2 ** 22;

function viewOf([storage, start, dims, strides]: [Storage, number, number[], number[]]): View {
  const isDense = dims.every((size, at) => size === 1 || strides[at] === dims.slice(at + 1).reduce((a, b) => a * b, 1));
  if (!isDense) throw new RangeError('a tensor is not stored row by row');
  return { storage, start, dims };
}

const resolver: Resolver = {
  call(name, args) {
    if (name === 'collections.OrderedDict') return new Map();
    if (name === 'torch._utils._rebuild_tensor_v2') return viewOf(args as Parameters<typeof viewOf>[0]);
    throw new RangeError(`it holds more than tensors: ${name}`);
  },
  external([, type, key]) {
    if (!Object.hasOwn(STORAGE_TYPES, String(type))) throw new RangeError(`its numbers are of type ${type}`);
    return { key, ...STORAGE_TYPES[String(type)] };
  },
};

/** Five pickles, of which the last lists the storages. Each of those then follows its length. */
function readSequence(file: string, size: number): Contents {
  const head = readRange(file, 0, Math.min(size, WINDOW_BYTES));
  let at = 0;
  const [, , , views, keys] = Array.from({ length: 5 }, () => {
    const { value, end } = readPickle(head, at, resolver);
    at = end;
    return value;
  }) as [unknown, unknown, unknown, Map<string, View>, string[]];
  const itemBytes = new Map(Array.from(views.values(), ({ storage }) => [storage.key, storage.itemBytes]));
  const offsets = new Map<string, number>();
  for (const key of keys) {
    offsets.set(key, at + 8);
    at += 8 + Number(readRange(file, at, 8).readBigUInt64LE()) * (itemBytes.get(key) ?? 0);
  }
  return { views, offsetOf: (key) => offsets.get(key) ?? size };
}

/** The members are not compressed, so the directory at the end of the archive says where each storage lies. */
function readArchive(file: string, size: number): Contents {
  const tail = readRange(file, Math.max(0, size - WINDOW_BYTES), Math.min(size, WINDOW_BYTES));
  const last = tail.lastIndexOf('PK\x05\x06');
  if (last < 0) throw new RangeError('the file is cut short');
  const members = new Map<string, { offset: number; length: number }>();
  let at = tail.readUInt32LE(last + 16) - (size - tail.length);
  for (let left = tail.readUInt16LE(last + 10); left > 0; left--) {
    const [nameLength, extraLength, commentLength] = [28, 30, 32].map((field) => tail.readUInt16LE(at + field));
    const name = tail.toString('utf8', at + 46, at + 46 + nameLength);
    const start = tail.readUInt32LE(at + 42);
    const header = readRange(file, start, 30);
    const offset = start + 30 + header.readUInt16LE(26) + header.readUInt16LE(28);
    members.set(name.slice(name.indexOf('/') + 1), { offset, length: tail.readUInt32LE(at + 24) });
    at += 46 + nameLength + extraLength + commentLength;
  }
  const { offset = 0, length = 0 } = members.get('data.pkl') ?? {};
  const views = readPickle(readRange(file, offset, length), 0, resolver).value as Map<string, View>;
  return { views, offsetOf: (key) => members.get(`data/${key}`)?.offset ?? size };
}

export function indexPytorch(file: string): TensorIndex {
  const read = String(readRange(file, 0, 2)) === 'PK' ? readArchive : readSequence;
  const { views, offsetOf } = read(file, statSync(file).size);
  return new Map(
    Array.from(views, ([name, { storage, start, dims }]) => [
      name,
      { file, offset: offsetOf(storage.key) + start * storage.itemBytes, type: storage.type, dims },
    ]),
  );
}
