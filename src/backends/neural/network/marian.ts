import type { Weight, Weights } from '../../../models/neural/weights/weights.js';
import type { Architecture, Stack } from './architecture.js';

export interface MarianConfig {
  d_model: number;
  encoder_layers: number;
  decoder_layers: number;
  decoder_attention_heads: number;
  activation_function: string;
  scale_embedding?: boolean;
  share_encoder_decoder_embeddings?: boolean;
}

const EPSILON = 1e-5;
const PARTS = { self: 'self_attn', source: 'encoder_attn', feedForward: 'final' };
const LONGEST_WAVE = 10_000;

/** The sines of a position at each wavelength, and then the cosines. */
function sinusoids(position: number, width: number): Float32Array {
  const half = width / 2;
  return Float32Array.from({ length: width }, (_, at) =>
    (at < half ? Math.sin : Math.cos)(position / LONGEST_WAVE ** ((at % half) / half)),
  );
}

/** The transformer of Vaswani et al. (2017), as Marian trains it for OPUS-MT. */
export function marian(config: MarianConfig, weights: Weights): Architecture {
  const { d_model: width, decoder_attention_heads: heads } = config;
  const scale = config.scale_embedding ? Math.sqrt(width) : 1;
  // Tied tensors are stored under any one of their names.
  const tied = (...names: string[]): Weight => weights.read(names.find((name) => weights.has(name)) ?? names[0]);
  const source = tied('model.shared.weight', 'model.encoder.embed_tokens.weight', 'lm_head.weight');
  const target =
    config.share_encoder_decoder_embeddings === false
      ? tied('model.decoder.embed_tokens.weight', 'lm_head.weight')
      : source;
  const positions: Float32Array[] = [];
  const nameOf = (stack: Stack, layer: number): string => `model.${stack}.layers.${layer}`;
  return {
    heads,
    headSize: width / heads,
    attentionScale: (width / heads) ** -0.5,
    layers: { encoder: config.encoder_layers, decoder: config.decoder_layers },
    embed(stack, tokens, positionOf) {
      const { data } = stack === 'encoder' ? source : target;
      const states = new Float32Array(tokens.length * width);
      for (const [token, id] of tokens.entries()) {
        const position = positionOf(token);
        positions[position] ??= sinusoids(position, width);
        const waves = positions[position];
        for (let at = 0; at < width; at++) states[token * width + at] = scale * data[id * width + at] + waves[at];
      }
      return states;
    },
    positionBias: () => 0,
    attention(stack, layer, part) {
      const name = `${nameOf(stack, layer)}.${PARTS[part]}`;
      return { query: `${name}.q_proj`, key: `${name}.k_proj`, value: `${name}.v_proj`, output: `${name}.out_proj` };
    },
    feedForward(graph, states, stack, layer) {
      const inner = graph.activation(graph.linear(states, `${nameOf(stack, layer)}.fc1`), config.activation_function);
      return graph.linear(inner, `${nameOf(stack, layer)}.fc2`);
    },
    residual: (graph, states, { stack, layer, part }, apply) =>
      graph.layerNorm(
        graph.op('Add', [states, apply(states)]),
        `${nameOf(stack, layer)}.${PARTS[part]}_layer_norm`,
        EPSILON,
      ),
    finish: (_, states) => states,
    output: {
      matrix: target,
      bias: weights.has('final_logits_bias') ? weights.read('final_logits_bias').data : undefined,
    },
  };
}
