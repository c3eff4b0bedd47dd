export type TypedArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

export interface ArrayKind<Values extends TypedArray> {
  new (length: number): Values;
  readonly BYTES_PER_ELEMENT: number;
}

/** A zeroed array that worker threads see without a copy. */
export function sharedArray<Values extends TypedArray>(Kind: ArrayKind<Values>, length: number): Values {
  const View = Kind as unknown as new (buffer: SharedArrayBuffer) => Values;
  return new View(new SharedArrayBuffer(length * Kind.BYTES_PER_ELEMENT));
}

/** The first `length` values, copied to shared memory. */
export function sharedCopy<Values extends TypedArray>(values: Values, length: number = values.length): Values {
  const copy = sharedArray(values.constructor as ArrayKind<Values>, length);
  copy.set(values.subarray(0, length));
  return copy;
}

/** `values` if it has room for `length` items, else a larger copy. */
export function withRoom<Values extends TypedArray>(values: Values, length: number): Values {
  if (length <= values.length) return values;
  const larger = new (values.constructor as ArrayKind<Values>)(Math.max(length, values.length * 2));
  larger.set(values);
  return larger;
}

/** The smallest power of two that is at least `size`. */
export function powerOfTwoAbove(size: number): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(Math.max(size, 1))));
}

/** A well-mixed 32-bit hash of two integers. */
export function hashPair(first: number, second: number): number {
  const mixed = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}

export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The place of the lowest set bit. */
export const trailingZeros = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** The first place in ascending `values[start … end)` whose value is at least `value`, or `end`. */
export function lowerBound(values: TypedArray, value: number, start: number = 0, end: number = values.length): number {
  let low = start;
  for (let high = end; low < high; ) {
    const middle = (low + high) >>> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
