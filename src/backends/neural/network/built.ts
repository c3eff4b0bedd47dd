import { groupBy } from '../../../core/collections.js';
import { Layers } from '../../../models/neural/onnx/layers.js';
import { type Floats, integers, openSession, type Session } from '../../../models/neural/onnx/session.js';
import type { Weights } from '../../../models/neural/weights/weights.js';
import type { Architecture, Stack } from './architecture.js';
import { PastCache, SourceCache } from './caches.js';
import { buildDecoderStep, buildEncoder, cacheNames } from './graphs.js';
import type { Forward, Network, NetworkOptions, Source } from './network.js';
import { OutputLayer } from './output-layer.js';

function embedded(model: Architecture, stack: Stack, tokens: number[], positionOf: (token: number) => number): Floats {
  const data = model.embed(stack, tokens, positionOf);
  return { data, dims: [tokens.length, data.length / tokens.length] };
}

/** The position bias of the last `queries` of `length` tokens, as [heads, queries, length]. */
function biasOf(model: Architecture, stack: Stack, queries: number, length: number): Floats {
  const data = new Float32Array(model.heads * queries * length);
  for (let head = 0; head < model.heads; head++) {
    const byDistance = new Float32Array(length + queries - 1).map((_, at) =>
      model.positionBias(stack, head, at + 1 - length),
    );
    for (let query = 0; query < queries; query++) {
      const first = queries - 1 - query;
      data.set(byDistance.subarray(first, first + length), (head * queries + query) * length);
    }
  }
  return { data, dims: [model.heads, queries, length] };
}

async function encode(model: Architecture, encoder: Session, sources: Source[], cache: SourceCache): Promise<void> {
  cache.begin(sources.map(({ ids }) => ids.length));
  // Sentences of one length need no padding.
  for (const [length, alike] of groupBy(sources.keys(), (sentence) => sources[sentence].ids.length)) {
    const tokens = alike.flatMap((sentence) => sources[sentence].ids);
    const encoded = await encoder.run({
      states: embedded(model, 'encoder', tokens, (token) => token % length),
      shape: integers([alike.length, length, model.heads, model.headSize]),
      bias: biasOf(model, 'encoder', length, length),
    });
    cache.store(alike, encoded);
  }
}

/** Builds a model's graphs from its weights. No row's result depends on the other rows of its batch. */
export async function buildNetwork(model: Architecture, weights: Weights, options: NetworkOptions): Promise<Network> {
  const { dtype = 'q8', pieces } = options;
  const outputLayer = new OutputLayer(model.output, pieces);
  const decoder = await openSession(
    buildDecoderStep(new Layers(weights, dtype), model, outputLayer).toBytes(),
    options,
  );
  const encoder = await openSession(buildEncoder(new Layers(weights, dtype), model).toBytes(), options);
  const [sourceCache, pastCache] = [new SourceCache(model), new PastCache(model)];

  async function forwardOver(sources: Source[]): Promise<Forward> {
    await encode(model, encoder, sources, sourceCache);
    pastCache.count = 0;
    const count = integers([Math.min(pieces.length, Math.max(...sources.map(({ choices }) => choices)))]);
    const outputNames = [...cacheNames(model), ...outputLayer.outputNames(sources[0].isAllowed !== undefined)];
    let sentences = [...sources.keys()];
    let pasts = sources.map((): number[] => []);
    return async (parents, tokens) => {
      sentences = parents.map((parent) => sentences[parent]);
      pasts = parents.map((parent) => pasts[parent]);
      const position = pasts[0].length;
      const inputs = {
        states: embedded(model, 'decoder', tokens, () => position),
        bias: biasOf(model, 'decoder', 1, position + 1),
        count,
        ...sourceCache.inputs(sentences),
        ...pastCache.inputs(pasts),
      };
      const step = await decoder.run(inputs, outputNames);
      pasts = pasts.map((past, row) => [...past, pastCache.count + row]);
      pastCache.append(step, tokens.length);
      return sentences.map((sentence, row) =>
        outputLayer.read(step, row, sources[sentence].choices, sources[sentence].isAllowed),
      );
    };
  }
  return { mostSources: Infinity, forwardOver, close: () => Promise.all([encoder.close(), decoder.close()]) };
}
