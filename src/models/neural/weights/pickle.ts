/** What a pickle's references become. Nothing that it names is ever run. */
export interface Resolver {
  /** Stands for the result of calling `module.name`. */
  call(name: string, args: unknown[]): unknown;
  /** Stands for an object that is stored outside the pickle. */
  external(id: unknown[]): unknown;
}

/** Reads the pickle that starts at `start`, as far as protocol 2 is needed for a dictionary of tensors. */
export function readPickle(bytes: Buffer, start: number, resolver: Resolver): { value: unknown; end: number } {
  let at = start;
  const take = (length: number): Buffer => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  const whole = (length: number): number => take(length).readUIntLE(0, length);
  const line = (): string => String(take(Math.max(0, bytes.indexOf('\n', at) + 1 - at))).trim();

  const stack: unknown[] = [];
  const marks: number[] = [];
  const memo = new Map<number, unknown>();
  const sinceMark = (): unknown[] => stack.splice(marks.pop() ?? 0);
  const append = (items: unknown[]): unknown => (stack.at(-1) as unknown[]).push(...items);
  const setItems = (items: unknown[]): void => {
    for (let key = 0; key < items.length; key += 2) {
      (stack.at(-1) as Map<unknown, unknown>).set(items[key], items[key + 1]);
    }
  };
  const opcodes: Record<string, () => unknown> = {
    '\x80': () => take(1),
    '(': () => marks.push(stack.length),
    N: () => stack.push(null),
    '\x88': () => stack.push(true),
    '\x89': () => stack.push(false),
    K: () => stack.push(whole(1)),
    M: () => stack.push(whole(2)),
    J: () => stack.push(take(4).readInt32LE()),
    '\x8a': () => stack.push(take(whole(1)).reduceRight((sum, byte) => sum * 256 + byte, 0)),
    X: () => stack.push(String(take(whole(4)))),
    c: () => stack.push(`${line()}.${line()}`),
    '}': () => stack.push(new Map()),
    ']': () => stack.push([]),
    ')': () => stack.push([]),
    t: () => stack.push(sinceMark()),
    '\x85': () => stack.push(stack.splice(-1)),
    '\x86': () => stack.push(stack.splice(-2)),
    '\x87': () => stack.push(stack.splice(-3)),
    a: () => append(stack.splice(-1)),
    e: () => append(sinceMark()),
    s: () => setItems(stack.splice(-2)),
    u: () => setItems(sinceMark()),
    q: () => memo.set(whole(1), stack.at(-1)),
    r: () => memo.set(whole(4), stack.at(-1)),
    h: () => stack.push(memo.get(whole(1))),
    j: () => stack.push(memo.get(whole(4))),
    R: () => stack.push(resolver.call(...(stack.splice(-2) as [string, unknown[]]))),
    Q: () => stack.push(resolver.external(stack.pop() as unknown[])),
    b: () => stack.pop(),
  };
  for (let code = String.fromCharCode(whole(1)); code !== '.'; code = String.fromCharCode(whole(1))) {
    if (!Object.hasOwn(opcodes, code)) throw new RangeError('it is not a dictionary of tensors');
    opcodes[code]();
  }
  return { value: stack.pop(), end: at };
}
