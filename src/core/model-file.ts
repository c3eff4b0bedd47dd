import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { type ArrayKind, sharedArray, type TypedArray } from './arrays.js';
import { explainFileError, InputError } from './errors.js';
import { writeOutput } from './write.js';

// Layout: magic, header length, header checksum, a JSON header, then the bytes of each array in header order.
const MAGIC = 'genrewise model\n';
const PREAMBLE_BYTES = MAGIC.length + 8;
const SLICE_BYTES = 2 ** 26;
const ARRAY_KINDS: ReadonlyMap<string, ArrayKind<TypedArray>> = new Map(
  [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array].map((Kind) => [
    Kind.name,
    Kind,
  ]),
);

/** What a model file holds, and which layout of it. */
export interface ModelFormat {
  kind: string;
  version: number;
}

interface ArrayEntry {
  $array: string;
  length: number;
  checksum: number;
}

function* byteSlices(values: TypedArray): Generator<Uint8Array> {
  for (let at = 0; at < values.byteLength; at += SLICE_BYTES) {
    yield new Uint8Array(values.buffer, values.byteOffset + at, Math.min(SLICE_BYTES, values.byteLength - at));
  }
}

function checksumOf(values: TypedArray): number {
  let checksum = 0;
  for (const slice of byteSlices(values)) checksum = crc32(slice, checksum);
  return checksum;
}

/** The bytes of a model file. `model` is any nesting of JSON values and typed arrays. */
export function* encodeModel(format: ModelFormat, model: unknown): Generator<Uint8Array> {
  const arrays: TypedArray[] = [];
  const describeArray = (_key: string, value: unknown): unknown => {
    if (!ArrayBuffer.isView(value)) return value;
    const values = value as TypedArray;
    arrays.push(values);
    return { $array: values.constructor.name, length: values.length, checksum: checksumOf(values) };
  };
  const header = Buffer.from(JSON.stringify({ kind: format.kind, version: format.version, model }, describeArray));
  const preamble = Buffer.alloc(PREAMBLE_BYTES, MAGIC);
  preamble.writeUInt32LE(header.length, MAGIC.length);
  preamble.writeUInt32LE(crc32(header), MAGIC.length + 4);
  yield preamble;
  yield header;
  for (const values of arrays) yield* byteSlices(values);
}

export async function saveModel(path: string, format: ModelFormat, model: unknown): Promise<void> {
  if (/\.gz$/i.test(path)) throw new InputError('a model file is not zipped; drop the .gz', { file: path });
  await writeOutput(path, encodeModel(format, model));
}

/** Reads a model onto shared memory. A foreign, damaged or differently versioned file is an `InputError`. */
export function loadModel<Model>(path: string, format: ModelFormat): Model {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    return readModel(descriptor, path, format) as Model;
  } catch (error) {
    throw explainFileError(error, path);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function readModel(descriptor: number, file: string, format: ModelFormat): unknown {
  const damaged = (): InputError => new InputError('the model file is damaged or cut short', { file });
  const preamble = Buffer.alloc(PREAMBLE_BYTES);
  readSync(descriptor, preamble);
  if (preamble.toString('latin1', 0, MAGIC.length) !== MAGIC) {
    throw new InputError(`not a genrewise model file (expected: ${format.kind})`, { file });
  }
  const headerBytes = preamble.readUInt32LE(MAGIC.length);
  if (headerBytes > fstatSync(descriptor).size) throw damaged();
  const header = Buffer.alloc(headerBytes);
  readSync(descriptor, header);
  if (crc32(header) !== preamble.readUInt32LE(MAGIC.length + 4)) throw damaged();

  const { kind, version, model } = JSON.parse(header.toString()) as ModelFormat & { model: unknown };
  if (kind !== format.kind) throw new InputError(`the wrong kind of model: ${kind}, not ${format.kind}`, { file });
  if (version !== format.version) {
    const advice = version > format.version ? 'upgrade genrewise' : 'make it again';
    throw new InputError(`the model has format ${version} and this release reads ${format.version}; ${advice}`, {
      file,
    });
  }

  const withArrays = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(withArrays);
    const entry = value as ArrayEntry;
    const Kind = ARRAY_KINDS.get(entry.$array);
    if (!Kind) return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, withArrays(field)]));
    const values = sharedArray(Kind, entry.length);
    for (const slice of byteSlices(values)) if (readSync(descriptor, slice) !== slice.length) throw damaged();
    if (checksumOf(values) !== entry.checksum) throw damaged();
    return values;
  };
  return withArrays(model);
}
