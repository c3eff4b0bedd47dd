import { closeSync, openSync, readSync } from 'node:fs';

/** Where a tensor lies in a file. */
export interface StoredTensor {
  file: string;
  offset: number;
  /** As safetensors names it, such as `F32`. */
  type: string;
  dims: number[];
}

export type TensorIndex = Map<string, StoredTensor>;

/** Throws if the file ends first. */
export function readRange(file: string, offset: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(length);
  const descriptor = openSync(file, 'r');
  try {
    if (readSync(descriptor, bytes, 0, length, offset) < length) throw new RangeError('the file is cut short');
  } finally {
    closeSync(descriptor);
  }
  return bytes;
}
