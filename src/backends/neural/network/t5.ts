import type { Weights } from '../../../models/neural/weights/weights.js';
import type { Architecture, Place, Stack } from './architecture.js';

export interface T5Config {
  d_model: number;
  d_kv: number;
  num_heads: number;
  num_layers: number;
  num_decoder_layers?: number;
  feed_forward_proj?: string;
  layer_norm_epsilon?: number;
  relative_attention_max_distance?: number;
  tie_word_embeddings?: boolean;
  scale_decoder_outputs?: boolean;
}

/** Half of the buckets hold one distance each, and the rest grow logarithmically up to `longest`. */
function bucketOf(distance: number, buckets: number, longest: number): number {
  const exact = buckets >> 1;
  if (distance < exact) return distance;
  const share = Math.fround(Math.log(distance / exact) / Math.log(longest / exact));
  return Math.min(buckets - 1, exact + Math.floor(share * (buckets - exact)));
}

function nameOf({ stack, layer, part }: Place): string {
  const parts = stack === 'encoder' ? ['self', 'feedForward'] : ['self', 'source', 'feedForward'];
  return `${stack}.block.${layer}.layer.${parts.indexOf(part)}`;
}

/** T5 (Raffel et al. 2020), with the gated layers of its version 1.1, mT5 and Flan-T5. */
export function t5(config: T5Config, weights: Weights): Architecture {
  const { d_model: width, num_heads: heads, layer_norm_epsilon: epsilon = 1e-6 } = config;
  const { feed_forward_proj: kind = 'relu', relative_attention_max_distance: longest = 128 } = config;
  const { tie_word_embeddings: isTied = true, scale_decoder_outputs: isScaled = isTied } = config;
  const embeddings = weights.read('shared.weight');
  const biasOf = (stack: Stack): Float32Array =>
    weights.read(`${stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`).data;
  const biases = { encoder: biasOf('encoder'), decoder: biasOf('decoder') };
  const buckets = biases.encoder.length / heads;
  return {
    heads,
    headSize: config.d_kv,
    attentionScale: 1,
    layers: { encoder: config.num_layers, decoder: config.num_decoder_layers ?? config.num_layers },
    embed(_, tokens) {
      const states = new Float32Array(tokens.length * width);
      for (const [at, id] of tokens.entries())
        states.set(embeddings.data.subarray(id * width, (id + 1) * width), at * width);
      return states;
    },
    positionBias(stack, head, distance) {
      const bucket =
        stack === 'decoder'
          ? bucketOf(-distance, buckets, longest)
          : bucketOf(Math.abs(distance), buckets / 2, longest) + (distance > 0 ? buckets / 2 : 0);
      return biases[stack][bucket * heads + head];
    },
    attention(stack, layer, part) {
      const name = `${nameOf({ stack, layer, part })}.${part === 'self' ? 'SelfAttention' : 'EncDecAttention'}`;
      return { query: `${name}.q`, key: `${name}.k`, value: `${name}.v`, output: `${name}.o` };
    },
    feedForward(graph, states, stack, layer) {
      const name = `${nameOf({ stack, layer, part: 'feedForward' })}.DenseReluDense`;
      const activation = kind === 'gated-gelu' ? 'gelu_new' : kind.replace('gated-', '');
      const isGated = kind.startsWith('gated-');
      const active = graph.activation(graph.linear(states, `${name}.${isGated ? 'wi_0' : 'wi'}`), activation);
      const inner = isGated ? graph.op('Mul', [active, graph.linear(states, `${name}.wi_1`)]) : active;
      return graph.linear(inner, `${name}.wo`);
    },
    residual: (graph, states, place, part) =>
      graph.op('Add', [states, part(graph.rootMeanSquareNorm(states, `${nameOf(place)}.layer_norm`, epsilon))]),
    finish(graph, states, stack) {
      const normal = graph.rootMeanSquareNorm(states, `${stack}.final_layer_norm`, epsilon);
      return stack === 'decoder' && isScaled ? graph.op('Mul', [normal, graph.scalar(width ** -0.5)]) : normal;
    },
    output: { matrix: weights.has('lm_head.weight') ? weights.read('lm_head.weight') : embeddings },
  };
}
