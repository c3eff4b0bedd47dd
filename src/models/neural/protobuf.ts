// The wire format of protocol buffers, in which SentencePiece and ONNX store their models.

const WIRE = { integer: 0, bytes: 2, float: 5 };

export type Field = [number: number, value: number | Buffer];
/** A message in pieces, so that large values are copied only once, when the whole is joined. */
export type Message = Uint8Array[];

/** The fields of a message. Throws if the bytes are none. */
export function fieldsOf(bytes: Buffer): Field[] {
  let at = 0;
  const integer = (): number => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes.readUInt8(at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  };
  const take = (length: number): Buffer => {
    at += length;
    if (at > bytes.length) throw new RangeError('the message is cut short');
    return bytes.subarray(at - length, at);
  };
  const fields: Field[] = [];
  while (at < bytes.length) {
    const key = integer();
    if ((key & 7) === WIRE.integer) fields.push([key >>> 3, integer()]);
    else if ((key & 7) === WIRE.bytes) fields.push([key >>> 3, take(integer())]);
    else if ((key & 7) === WIRE.float) fields.push([key >>> 3, take(4).readFloatLE()]);
    else throw new RangeError('unknown kind of field');
  }
  return fields;
}

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Uint8Array.of(...bytes, Number(rest));
}

const keyOf = (field: number, wire: number): Uint8Array => varint((field << 3) | wire);

export const integerField = (field: number, value: number): Message => [keyOf(field, WIRE.integer), varint(value)];

export const floatField = (field: number, value: number): Message => [
  keyOf(field, WIRE.float),
  new Uint8Array(Float32Array.of(value).buffer),
];

export function messageField(field: number, ...parts: Message[]): Message {
  const pieces = parts.flat();
  return [keyOf(field, WIRE.bytes), varint(pieces.reduce((sum, { length }) => sum + length, 0)), ...pieces];
}

export const textField = (field: number, text: string): Message => messageField(field, [Buffer.from(text)]);
