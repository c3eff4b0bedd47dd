import type { Value } from '../../../models/neural/onnx/graph.js';
import type { Layers } from '../../../models/neural/onnx/layers.js';
import type { Architecture, Attention, Stack } from './architecture.js';
import type { OutputLayer } from './output-layer.js';

/** The keys and the values of each decoder layer, by the names that both graphs give them. */
export const cacheNames = ({ layers }: Architecture): string[] =>
  Array.from({ length: layers.decoder }, (_, layer) => [`key${layer}`, `value${layer}`]).flat();

function feedForward(graph: Layers, model: Architecture, states: Value, stack: Stack, layer: number): Value {
  const place = { stack, layer, part: 'feedForward' } as const;
  return model.residual(graph, states, place, (input) => model.feedForward(graph, input, stack, layer));
}

/** From the `states` and position `bias` of sentences of one length to the keys and values that the decoder attends to. */
export function buildEncoder(graph: Layers, model: Architecture): Layers {
  const { heads, headSize, attentionScale } = model;
  const [shape, bias] = [graph.input('shape', 1, 'BigInt64Array'), graph.input('bias', 3)];
  const byHead = (states: Value, name: string): Value => graph.splitHeads(graph.linear(states, name), shape);
  let states = graph.input('states', 2);
  for (let layer = 0; layer < model.layers.encoder; layer++) {
    const { query, key, value, output } = model.attention('encoder', layer, 'self');
    states = model.residual(graph, states, { stack: 'encoder', layer, part: 'self' }, (input) => {
      const mixed = graph.attend(byHead(input, query), byHead(input, key), byHead(input, value), attentionScale, bias);
      return graph.linear(graph.joinHeads(mixed, heads, headSize), output);
    });
    states = feedForward(graph, model, states, 'encoder', layer);
  }
  states = model.finish(graph, states, 'encoder');
  for (let layer = 0; layer < model.layers.decoder; layer++) {
    const { key, value } = model.attention('decoder', layer, 'source');
    graph.output(`key${layer}`, byHead(states, key));
    graph.output(`value${layer}`, byHead(states, value));
  }
  return graph;
}

/**
 * One step of the decoder, with a row for each hypothesis.
 *
 * - `past.NAME` holds a row for each head of each token that was ever written, and `history` says which of those a
 *   hypothesis has. So the cache only grows, by the output `NAME`, and is never reordered.
 * - `source.NAME` is held once for each sentence. `seats` lists a sentence's rows, and `seatOfRow` is its inverse.
 */
export function buildDecoderStep(graph: Layers, model: Architecture, outputLayer: OutputLayer): Layers {
  const { heads, headSize, attentionScale } = model;
  const [history, bias] = [graph.input('history', 3, 'Int32Array'), graph.input('bias', 3)];
  const [seats, seatOfRow] = [graph.input('seats', 2, 'Int32Array'), graph.input('seatOfRow', 1, 'Int32Array')];
  const padding = graph.input('padding', 4);

  const attendToSelf = (input: Value, { query, key, value, output }: Attention, layer: number): Value => {
    const byHead = (name: string): Value => graph.reshape(graph.linear(input, name), [-1, heads, 1, headSize]);
    const withPast = (name: string, latest: Value): Value => {
      graph.output(name, latest);
      return graph.op('Concat', [graph.op('Gather', [graph.input(`past.${name}`, 2), history]), latest], { axis: 2 });
    };
    const [keys, values] = [withPast(`key${layer}`, byHead(key)), withPast(`value${layer}`, byHead(value))];
    const mixed = graph.attend(byHead(query), keys, values, attentionScale, bias);
    return graph.linear(graph.reshape(mixed, [-1, heads * headSize]), output);
  };
  const attendToSource = (input: Value, { query, output }: Attention, layer: number): Value => {
    const seated = graph.op('Gather', [graph.reshape(graph.linear(input, query), [-1, heads, headSize]), seats]);
    const queries = graph.op('Transpose', [seated], { perm: [0, 2, 1, 3] });
    const [keys, values] = [graph.input(`source.key${layer}`, 4), graph.input(`source.value${layer}`, 4)];
    const mixed = graph.joinHeads(graph.attend(queries, keys, values, attentionScale, padding), heads, headSize);
    return graph.linear(graph.op('Gather', [mixed, seatOfRow]), output);
  };

  let states = graph.input('states', 2);
  for (let layer = 0; layer < model.layers.decoder; layer++) {
    for (const [part, attend] of [
      ['self', attendToSelf],
      ['source', attendToSource],
    ] as const) {
      const names = model.attention('decoder', layer, part);
      states = model.residual(graph, states, { stack: 'decoder', layer, part }, (input) => attend(input, names, layer));
    }
    states = feedForward(graph, model, states, 'decoder', layer);
  }
  outputLayer.build(graph, model.finish(graph, states, 'decoder'));
  return graph;
}
