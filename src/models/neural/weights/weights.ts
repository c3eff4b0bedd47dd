import { InputError } from '../../../core/errors.js';
import { type ModelFiles, readModelJson } from '../files.js';
import { indexPytorch } from './pytorch.js';
import { indexSafetensors } from './safetensors.js';
import { readRange, type StoredTensor, type TensorIndex } from './stored.js';

export interface Weight {
  dims: number[];
  data: Float32Array;
}

/** A model's parameters, by the names that PyTorch gives them. Each is read from disk when it is asked for. */
export interface Weights {
  has(name: string): boolean;
  /** With `row`, only that row of a matrix. */
  read(name: string, row?: number): Weight;
}

const FORMATS = [
  { file: 'model.safetensors', index: indexSafetensors },
  { file: 'pytorch_model.bin', index: indexPytorch },
];
/** Lists the files of a model that is stored in several. */
const shardList = (file: string): string => `${file}.index.json`;

const formatOf = (files: ModelFiles): (typeof FORMATS)[number] | undefined =>
  FORMATS.find(({ file }) => files.has(file) || files.has(shardList(file)));

export const hasWeights = (files: ModelFiles): boolean => formatOf(files) !== undefined;

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const size = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  return bits >> 15 ? -size : size;
}

function readFloats({ file, offset, type, dims }: StoredTensor): Float32Array {
  const count = dims.reduce((product, size) => product * size, 1);
  if (type === 'F32') return new Float32Array(readRange(file, offset, 4 * count).buffer);
  if (type !== 'F16' && type !== 'BF16') throw new RangeError(`its numbers are of type ${type}`);
  const halves = new Uint16Array(readRange(file, offset, 2 * count).buffer);
  if (type === 'F16') return new Float32Array(halves).map(fromHalf);
  return new Float32Array(new Uint32Array(halves).map((bits) => bits << 16).buffer);
}

function rowOf(matrix: StoredTensor, row: number): StoredTensor {
  const [rows, width] = matrix.dims;
  if (row >= rows) throw new RangeError(`a matrix has no row ${row}`);
  return { ...matrix, offset: matrix.offset + row * width * (matrix.type === 'F32' ? 4 : 2), dims: [width] };
}

function reading<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw new InputError(`the weights cannot be read (${(cause as Error).message})`, { file, cause });
  }
}

export async function openWeights(files: ModelFiles): Promise<Weights> {
  const format = formatOf(files);
  if (!format) throw new InputError('the model has no model.safetensors or pytorch_model.bin', { file: files.name });
  const { weight_map: places } = files.has(format.file)
    ? { weight_map: { all: format.file } }
    : await readModelJson<{ weight_map: Record<string, string> }>(files, shardList(format.file));
  const tensors: TensorIndex = new Map();
  for (const shard of new Set(Object.values(places))) {
    if (/[/\\]/.test(shard) || !files.has(shard))
      throw new InputError(`the model has no ${shard}`, { file: files.name });
    const file = await files.pathOf(shard);
    for (const [name, tensor] of reading(file, () => format.index(file))) tensors.set(name, tensor);
  }
  const read = (name: string, row?: number): Weight => {
    const tensor = tensors.get(name);
    if (!tensor) throw new InputError(`the weights lack ${name}, which config.json calls for`, { file: files.name });
    return reading(tensor.file, () => {
      const part = row === undefined ? tensor : rowOf(tensor, row);
      return { dims: part.dims, data: readFloats(part) };
    });
  };
  return { has: (name) => tensors.has(name), read };
}
