import { readRange, type TensorIndex } from './stored.js';

const LENGTH_BYTES = 8;
/** The limit that the format sets. */
const LONGEST_HEADER = 100_000_000;

type Header = Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] }>;

export function indexSafetensors(file: string): TensorIndex {
  const length = Number(readRange(file, 0, LENGTH_BYTES).readBigUInt64LE());
  if (length > LONGEST_HEADER) throw new RangeError('it has no header');
  const { __metadata__, ...header }: Header = JSON.parse(readRange(file, LENGTH_BYTES, length).toString());
  return new Map(
    Object.entries(header).map(([name, { dtype, shape, data_offsets }]) => [
      name,
      { file, offset: LENGTH_BYTES + length + data_offsets[0], type: dtype, dims: shape },
    ]),
  );
}
