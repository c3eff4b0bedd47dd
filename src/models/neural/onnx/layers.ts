import { InputError } from '../../../core/errors.js';
import type { Weight, Weights } from '../weights/weights.js';
import { Graph, type Value } from './graph.js';

/** Whether matrices are multiplied in single precision or in 8 bits. */
export type Precision = 'fp32' | 'q8';

const LARGEST_BYTE = 127;
const ZERO_POINT = 128;
/** Keeps a row of zeros from being divided by zero. */
const SMALLEST_RANGE = 1e-20;

/** Each row as signed bytes, with its own scale. */
function quantizeRows({ data, dims: [rows, width] }: Weight): { bytes: Int8Array; scales: Float32Array } {
  const bytes = new Int8Array(data.length);
  const scales = new Float32Array(rows);
  for (let row = 0, start = 0; row < rows; row++, start += width) {
    let range = SMALLEST_RANGE;
    for (let at = start; at < start + width; at++) if (Math.abs(data[at]) > range) range = Math.abs(data[at]);
    scales[row] = range / LARGEST_BYTE;
    const factor = LARGEST_BYTE / range;
    for (let at = start; at < start + width; at++) bytes[at] = Math.floor(data[at] * factor + 0.5);
  }
  return { bytes, scales };
}

/** A graph of the layers that transformers are made of. States are matrices with a row for each token. */
export class Layers extends Graph {
  private readonly quantized: Map<Value, { bytes: Value; scales: Value }> = new Map();

  constructor(
    private readonly weights: Weights,
    private readonly precision: Precision,
  ) {
    super();
  }

  parameter(name: string): Value {
    const { data, dims } = this.weights.read(name);
    return this.constant(data, dims);
  }

  /** Applies `name.weight`, and `name.bias` if there is one. */
  linear(states: Value, name: string): Value {
    const product = this.project(states, this.weights.read(`${name}.weight`));
    return this.weights.has(`${name}.bias`) ? this.op('Add', [product, this.parameter(`${name}.bias`)]) : product;
  }

  /** The product of each state with each row of a matrix. */
  project(states: Value, matrix: Weight): Value {
    if (this.precision === 'fp32') {
      return this.op('Gemm', [states, this.constant(matrix.data, matrix.dims)], { transB: 1 });
    }
    const [left, right] = [this.quantize(states), quantizeRows(matrix)];
    const product = this.op('com.microsoft.MatMulIntegerToFloat', [
      left.bytes,
      this.op('Transpose', [this.constant(right.bytes, matrix.dims)]),
      this.scalar(1),
      this.constant(right.scales),
      this.zeroPoint(),
    ]);
    return this.op('Mul', [product, left.scales]);
  }

  layerNorm(states: Value, name: string, epsilon: number): Value {
    const inputs = [states, this.parameter(`${name}.weight`), this.parameter(`${name}.bias`)];
    return this.op('LayerNormalization', inputs, { epsilon: { float: epsilon } });
  }

  rootMeanSquareNorm(states: Value, name: string, epsilon: number): Value {
    const inputs = [states, this.parameter(`${name}.weight`)];
    return this.op('SimplifiedLayerNormalization', inputs, { epsilon: { float: epsilon } });
  }

  /** `name` is as a config.json gives it. */
  activation(states: Value, name: string): Value {
    if (name === 'relu') return this.op('Relu', [states]);
    if (name === 'gelu') return this.op('com.microsoft.Gelu', [states]);
    if (name === 'gelu_new') return this.op('com.microsoft.FastGelu', [states]);
    if (name === 'swish' || name === 'silu')
      return this.op('com.microsoft.QuickGelu', [states], { alpha: { float: 1 } });
    throw new InputError(`the model's activation function "${name}" is not supported`);
  }

  /** From a row for each token to [texts, heads, tokens, size]. `shape` holds [texts, tokens, heads, size]. */
  splitHeads(states: Value, shape: Value): Value {
    return this.op('Transpose', [this.op('Reshape', [states, shape])], { perm: [0, 2, 1, 3] });
  }

  /** From [texts, heads, tokens, size] to a row for each token. */
  joinHeads(states: Value, heads: number, size: number): Value {
    return this.reshape(this.op('Transpose', [states], { perm: [0, 2, 1, 3] }), [-1, heads * size]);
  }

  /** Each is [texts, heads, tokens, size]. `bias` is added to the scaled scores. */
  attend(queries: Value, keys: Value, values: Value, scale: number, bias?: Value): Value {
    const scores = this.op('com.microsoft.FusedMatMul', [queries, keys], { transB: 1, alpha: { float: scale } });
    const shares = this.op('Softmax', [bias ? this.op('Add', [scores, bias]) : scores]);
    return this.op('MatMul', [shares, values]);
  }

  /** A scale for each row: with one for the whole matrix, a text's result would depend on the others in its batch. */
  private quantize(states: Value): { bytes: Value; scales: Value } {
    const known = this.quantized.get(states);
    if (known) return known;
    const ranges = this.op('ReduceMax', [this.op('Abs', [states])], { axes: [1] });
    const scales = this.op('Div', [this.op('Max', [ranges, this.scalar(SMALLEST_RANGE)]), this.scalar(LARGEST_BYTE)]);
    const bytes = this.op('QuantizeLinear', [this.op('Div', [states, scales]), this.scalar(1), this.zeroPoint()]);
    this.quantized.set(states, { bytes, scales });
    return { bytes, scales };
  }

  private zeroPoint(): Value {
    return this.constant(Uint8Array.of(ZERO_POINT), []);
  }
}
