import { floatField, integerField, type Message, messageField, textField } from '../protobuf.js';

/** The name of a tensor in a graph. */
export type Value = string;
export type Data = Float32Array | Int32Array | BigInt64Array | Int8Array | Uint8Array;
/** A number is an integer; a real is wrapped. */
type Attribute = number | number[] | { float: number };

// Field numbers and values of onnx.proto.
const MODEL = { version: 1, graph: 7, operatorSet: 8 };
const OPERATOR_SET = { domain: 1, version: 2 };
const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12 };
const NODE = { input: 1, output: 2, type: 4, attribute: 5, domain: 7 };
const ATTRIBUTE = { name: 1, float: 2, integer: 3, integers: 8, type: 20 };
const ATTRIBUTE_TYPES = { float: 1, integer: 2, integers: 7 };
const TENSOR = { dims: 1, type: 2, name: 8, bytes: 9 };
const VALUE = { name: 1, type: 2 };
const TYPE = { tensor: 1, element: 1, shape: 2, dimension: 1 };
const ELEMENT_TYPES = { Float32Array: 1, Uint8Array: 2, Int8Array: 3, Int32Array: 6, BigInt64Array: 7 };
const FORMAT_VERSION = 8;
/** The standard operators, and those of ONNX Runtime. */
const OPERATOR_SETS = { '': 17, 'com.microsoft': 1 };

function attributeOf([name, value]: [string, Attribute]): Message {
  const typed = (type: number, ...content: Message[]): Message =>
    messageField(NODE.attribute, textField(ATTRIBUTE.name, name), integerField(ATTRIBUTE.type, type), ...content);
  if (typeof value === 'number') return typed(ATTRIBUTE_TYPES.integer, integerField(ATTRIBUTE.integer, value));
  if ('float' in value) return typed(ATTRIBUTE_TYPES.float, floatField(ATTRIBUTE.float, value.float));
  return typed(ATTRIBUTE_TYPES.integers, ...value.map((each) => integerField(ATTRIBUTE.integers, each)));
}

/** Writes an ONNX model, one operator at a time. */
export class Graph {
  private readonly fields: Message[] = [textField(GRAPH.name, 'graph')];

  /** A tensor with `rank` axes of any size. */
  input(name: string, rank: number, type: keyof typeof ELEMENT_TYPES = 'Float32Array'): Value {
    const shape = messageField(TYPE.shape, ...Array.from({ length: rank }, () => messageField(TYPE.dimension)));
    const tensor = messageField(TYPE.tensor, integerField(TYPE.element, ELEMENT_TYPES[type]), shape);
    this.fields.push(messageField(GRAPH.input, textField(VALUE.name, name), messageField(VALUE.type, tensor)));
    return name;
  }

  output(name: string, value: Value): void {
    this.node('Identity', [value], [name]);
    this.fields.push(messageField(GRAPH.output, textField(VALUE.name, name)));
  }

  constant(data: Data, dims: number[] = [data.length]): Value {
    const name = this.newName();
    this.fields.push(
      messageField(
        GRAPH.initializer,
        ...dims.map((size) => integerField(TENSOR.dims, size)),
        integerField(TENSOR.type, ELEMENT_TYPES[data[Symbol.toStringTag]]),
        textField(TENSOR.name, name),
        messageField(TENSOR.bytes, [new Uint8Array(data.buffer, data.byteOffset, data.byteLength)]),
      ),
    );
    return name;
  }

  scalar(value: number): Value {
    return this.constant(Float32Array.of(value), []);
  }

  /** `operator` is a standard one such as `Add`, or has its domain before it: `com.microsoft.Gelu`. */
  op(operator: string, inputs: Value[], attributes: Record<string, Attribute> = {}): Value {
    return this.node(operator, inputs, [this.newName()], attributes)[0];
  }

  /** The `count` highest values of each row, and their places. */
  topK(values: Value, count: Value): Value[] {
    return this.node('TopK', [values, count], [this.newName(), `${this.newName()}.places`]);
  }

  /** A size of 0 keeps that of the axis, and -1 takes what is left. */
  reshape(value: Value, dims: number[]): Value {
    return this.op('Reshape', [value, this.constant(BigInt64Array.from(dims, BigInt))]);
  }

  toBytes(): Uint8Array {
    const operatorSets = Object.entries(OPERATOR_SETS).flatMap(([domain, version]) =>
      messageField(
        MODEL.operatorSet,
        textField(OPERATOR_SET.domain, domain),
        integerField(OPERATOR_SET.version, version),
      ),
    );
    return Buffer.concat([
      ...integerField(MODEL.version, FORMAT_VERSION),
      ...operatorSets,
      ...messageField(MODEL.graph, ...this.fields),
    ]);
  }

  private node(
    operator: string,
    inputs: Value[],
    outputs: Value[],
    attributes: Record<string, Attribute> = {},
  ): Value[] {
    const dot = operator.lastIndexOf('.');
    this.fields.push(
      messageField(
        GRAPH.node,
        ...inputs.map((input) => textField(NODE.input, input)),
        ...outputs.map((output) => textField(NODE.output, output)),
        textField(NODE.type, operator.slice(dot + 1)),
        textField(NODE.domain, operator.slice(0, Math.max(0, dot))),
        ...Object.entries(attributes).map(attributeOf),
      ),
    );
    return outputs;
  }

  private newName(): Value {
    return `_${this.fields.length}`;
  }
}
