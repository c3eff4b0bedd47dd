import { remembered } from '../../core/collections.js';
import { InputError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { type ModelFiles, readModelJson } from './files.js';
import type { Value } from './onnx/graph.js';
import { Layers } from './onnx/layers.js';
import { integers, openSession } from './onnx/session.js';
import { openWeights, type Weights } from './weights/weights.js';

interface BertConfig {
  model_type: string;
  hidden_size: number;
  hidden_act: string;
  num_hidden_layers: number;
  num_attention_heads: number;
  layer_norm_eps?: number;
  pad_token_id?: number;
}

/** The lower half of a BERT or RoBERTa model. Its middle layer says most about style, and least about language. */
export interface Bert {
  /** The mean state of all tokens of some sequences of one length. */
  meanState(sequences: number[][]): Promise<Float32Array>;
}

const ROBERTA_TYPES = ['roberta', 'xlm-roberta', 'camembert'];
const DEFAULT_EPSILON = 1e-12;

export async function readBertConfig(files: ModelFiles): Promise<BertConfig> {
  const config = await readModelJson<BertConfig>(files, 'config.json');
  if (config.model_type === 'bert' || ROBERTA_TYPES.includes(config.model_type)) return config;
  const fault = `an encoder must be of the BERT or RoBERTa kind, and this is "${config.model_type}"`;
  throw new InputError(fault, { file: files.name });
}

/** A model with a head has a prefix to its names, and early ones have other names for the parts of a norm. */
function withPlainNames(weights: Weights): Weights {
  const stored = (name: string): string =>
    [name, name.replace('Norm.weight', 'Norm.gamma').replace('Norm.bias', 'Norm.beta')]
      .flatMap((each) => [each, `bert.${each}`, `roberta.${each}`])
      .find(weights.has) ?? name;
  return { has: (name) => weights.has(stored(name)), read: (name, row) => weights.read(stored(name), row) };
}

function buildGraph(graph: Layers, config: BertConfig): Layers {
  const { num_attention_heads: heads, layer_norm_eps: epsilon = DEFAULT_EPSILON } = config;
  const headSize = config.hidden_size / heads;
  const shape = graph.input('shape', 1, 'BigInt64Array');
  let states = graph.layerNorm(graph.input('states', 2), 'embeddings.LayerNorm', epsilon);
  const addToStates = (values: Value, name: string): Value =>
    graph.layerNorm(graph.op('Add', [states, graph.linear(values, `${name}.dense`)]), `${name}.LayerNorm`, epsilon);
  for (let layer = 0; layer < config.num_hidden_layers / 2; layer++) {
    const name = `encoder.layer.${layer}`;
    const [queries, keys, values] = ['query', 'key', 'value'].map((part) =>
      graph.splitHeads(graph.linear(states, `${name}.attention.self.${part}`), shape),
    );
    const attended = graph.attend(queries, keys, values, headSize ** -0.5);
    states = addToStates(graph.joinHeads(attended, heads, headSize), `${name}.attention.output`);
    const inner = graph.activation(graph.linear(states, `${name}.intermediate.dense`), config.hidden_act);
    states = addToStates(inner, `${name}.output`);
  }
  graph.output('mean', graph.op('ReduceMean', [states], { axes: [0] }));
  return graph;
}

export async function openBert(files: ModelFiles, options: CommonOptions): Promise<Bert> {
  const config = await readBertConfig(files);
  const { hidden_size: width, num_attention_heads: heads } = config;
  const weights = withPlainNames(await openWeights(files));
  const session = await openSession(buildGraph(new Layers(weights, 'q8'), config).toBytes(), options);
  const positions = weights.read('embeddings.position_embeddings.weight').data;
  const firstPosition = ROBERTA_TYPES.includes(config.model_type) ? (config.pad_token_id ?? 1) + 1 : 0;
  const segment = weights.read('embeddings.token_type_embeddings.weight', 0).data;
  // The table of words is most of a multilingual model, so it stays on disk.
  const wordOf = remembered((id) => weights.read('embeddings.word_embeddings.weight', Number(id)).data);
  return {
    async meanState(sequences) {
      const [ids, { length }] = [sequences.flat(), sequences[0]];
      const data = new Float32Array(ids.length * width);
      for (const [token, id] of ids.entries()) {
        const word = wordOf(String(id));
        const position = (firstPosition + (token % length)) * width;
        for (let at = 0; at < width; at++) data[token * width + at] = word[at] + positions[position + at] + segment[at];
      }
      const shape = integers([sequences.length, length, heads, width / heads]);
      return (await session.run({ states: { data, dims: [ids.length, width] }, shape })).mean.data;
    },
  };
}
