import type { Value } from '../../../models/neural/onnx/graph.js';
import type { Layers } from '../../../models/neural/onnx/layers.js';
import type { Floats } from '../../../models/neural/onnx/session.js';
import type { Architecture } from './architecture.js';
import { distributionOf, likeliestOf } from './distribution.js';
import type { Distribution } from './network.js';

/**
 * The largest matrix of a step. The graph holds only the rows of `pieces`, and hands back only the likeliest of them.
 * The few other pieces that a search asks for are scored here, from the decoder's last states.
 */
export class OutputLayer {
  constructor(
    private readonly weights: Architecture['output'],
    private readonly pieces: Int32Array,
  ) {}

  build(graph: Layers, states: Value): void {
    const { pieces } = this;
    const { matrix, bias } = this.weights;
    const [, width] = matrix.dims;
    const data = new Float32Array(pieces.length * width);
    for (const [row, piece] of pieces.entries())
      data.set(matrix.data.subarray(piece * width, (piece + 1) * width), row * width);
    const products = graph.project(states, { data, dims: [pieces.length, width] });
    const logits = bias
      ? graph.op('Add', [products, graph.constant(Float32Array.from(pieces, (piece) => bias[piece]))])
      : products;
    const [best, columns] = graph.topK(graph.op('LogSoftmax', [logits]), graph.input('count', 1, 'BigInt64Array'));
    for (const [name, value] of Object.entries({ last: states, logits, best, columns })) graph.output(name, value);
  }

  /** What `read` needs of a step. */
  outputNames(isRestricted: boolean): string[] {
    return isRestricted ? ['last', 'logits'] : ['last', 'best', 'columns'];
  }

  read(
    { last, logits, best, columns }: Record<string, Floats>,
    row: number,
    count: number,
    isAllowed?: Uint8Array,
  ): Distribution {
    const { pieces } = this;
    const { matrix, bias } = this.weights;
    const [{ data: weights }, { data: states }, [, width]] = [matrix, last, matrix.dims];
    const logitOf = (piece: number): number => {
      // Two sums let the processor overlap its additions.
      let even = bias?.[piece] ?? 0;
      let odd = 0;
      for (let at = row * width, end = at + width, weight = piece * width; at < end; at += 2, weight += 2) {
        even += states[at] * weights[weight];
        odd += states[at + 1] * weights[weight + 1];
      }
      return even + odd;
    };
    if (isAllowed) {
      const own = logits.data.subarray(row * pieces.length, (row + 1) * pieces.length);
      return distributionOf(likeliestOf(own, pieces, count, isAllowed), logitOf);
    }
    const likeliest = new Map<number, number>();
    for (let at = row * best.dims[1]; likeliest.size < Math.min(count, pieces.length); at++) {
      likeliest.set(pieces[Number(columns.data[at])], best.data[at]);
    }
    return distributionOf(likeliest, logitOf);
  }
}
