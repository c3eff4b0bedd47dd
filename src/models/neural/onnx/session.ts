import type { InferenceSession, Tensor } from 'onnxruntime-node';
import { loadOptional } from '../../../core/errors.js';
import type { CommonOptions } from '../../../core/options.js';
import { threadCount } from '../../../core/threads/pool.js';
import { Graph } from './graph.js';

export interface TensorData {
  data: Float32Array | Int32Array | BigInt64Array | Uint8Array;
  dims: readonly number[];
}

export interface Floats extends TensorData {
  data: Float32Array;
}

export const integers = (values: number[], dims: number[] = [values.length]): TensorData => ({
  data: BigInt64Array.from(values, BigInt),
  dims,
});

/** A graph that is ready to run on the processor. */
export interface Session {
  inputNames: readonly string[];
  /** Inputs are read where they lie. A `Uint8Array` holds booleans. */
  run(inputs: Record<string, TensorData>, outputNames?: readonly string[]): Promise<Record<string, Floats>>;
  close(): Promise<void>;
}

type Runtime = { InferenceSession: typeof InferenceSession; Tensor: typeof Tensor };

export const loadRuntime = (): Promise<Runtime> =>
  loadOptional('onnxruntime-node', 'A neural model', () => import('onnxruntime-node'));

/** On x86 processors that lack VNNI, the quick way to multiply bytes clips its sums to 16 bits. */
async function clipsProducts(runtime: Runtime): Promise<boolean> {
  const graph = new Graph();
  const row = graph.input('row', 2, 'Uint8Array');
  graph.output('sum', graph.op('MatMulInteger', [row, graph.constant(new Int8Array(16).fill(127), [4, 4])]));
  const session = await runtime.InferenceSession.create(graph.toBytes(), { intraOpNumThreads: 1 });
  const { sum } = await session.run({ row: new runtime.Tensor(new Uint8Array(8).fill(255), [2, 4]) });
  await session.release();
  return sum.data[0] !== 4 * 255 * 127;
}

/** `model` is the path of an ONNX file, or its content. */
export async function openSession(model: string | Uint8Array, { threads }: CommonOptions): Promise<Session> {
  const runtime = await loadRuntime();
  const session = await runtime.InferenceSession.create(model as string, {
    intraOpNumThreads: threadCount(threads),
    logSeverityLevel: 4,
    // Shapes change at every step, so a plan of memory would never be used twice.
    enableMemPattern: false,
    // The exact way takes twice as long, so it is chosen only where it is needed.
    extra: { session: { x64quantprecision: (await clipsProducts(runtime)) ? '1' : '0' } },
  });
  const tensorOf = ({ data, dims }: TensorData): Tensor =>
    data instanceof Uint8Array
      ? new runtime.Tensor('bool', data, dims)
      : new runtime.Tensor(data as Float32Array, dims);
  return {
    inputNames: session.inputNames,
    async run(inputs, outputNames = session.outputNames) {
      const feeds = Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, tensorOf(input)]));
      return (await session.run(feeds, outputNames)) as Record<string, Floats>;
    },
    close: () => session.release(),
  };
}
