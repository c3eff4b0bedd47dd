import type { Value } from '../../../models/neural/onnx/graph.js';
import type { Layers } from '../../../models/neural/onnx/layers.js';
import type { Weight } from '../../../models/neural/weights/weights.js';

export type Stack = 'encoder' | 'decoder';

/** The names of an attention's four linear layers. */
export type Attention = Record<'query' | 'key' | 'value' | 'output', string>;

/** What sets one family of encoder-decoder transformers apart from the others. */
export interface Architecture {
  heads: number;
  headSize: number;
  /** Multiplies the scores of attention. */
  attentionScale: number;
  layers: Record<Stack, number>;
  /** The first states of some tokens, end to end. */
  embed(stack: Stack, tokens: number[], positionOf: (token: number) => number): Float32Array;
  /** Added to a head's score for a key that lies `distance` after the query. */
  positionBias(stack: Stack, head: number, distance: number): number;
  attention(stack: Stack, layer: number, over: 'self' | 'source'): Attention;
  feedForward(graph: Layers, states: Value, stack: Stack, layer: number): Value;
  /** Wraps part of a layer in its normalisation and residual connection. */
  residual(graph: Layers, states: Value, place: Place, part: (states: Value) => Value): Value;
  /** What follows a stack's last layer. */
  finish(graph: Layers, states: Value, stack: Stack): Value;
  /** Turns the decoder's last states into logits, with a row for each piece. */
  output: { matrix: Weight; bias?: Float32Array };
}

export interface Place {
  stack: Stack;
  layer: number;
  part: 'self' | 'source' | 'feedForward';
}
