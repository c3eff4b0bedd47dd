import { type Floats, integers, openSession, type TensorData } from '../../../models/neural/onnx/session.js';
import { denseDistribution } from './distribution.js';
import type { Forward, Network, NetworkOptions, Source } from './network.js';

/** The sizes of attention, under the names that T5 and the other models give them. */
export interface AttentionConfig {
  d_model: number;
  d_kv?: number;
  num_heads?: number;
  decoder_attention_heads?: number;
}

const idTensor = (rows: number[][]): TensorData => integers(rows.flat(), [rows.length, rows[0].length]);

function pickRows({ data, dims }: Floats, rows: number[]): Floats {
  const width = data.length / dims[0];
  const picked = new Float32Array(rows.length * width);
  for (const [at, row] of rows.entries()) picked.set(data.subarray(row * width, (row + 1) * width), at * width);
  return { data: picked, dims: [rows.length, ...dims.slice(1)] };
}

/**
 * Runs the encoder and the merged decoder that Optimum exports. Quantised ones share a scale among all rows, so each
 * sentence runs alone, and does not depend on its batch.
 */
export async function openExportedNetwork(
  [encoderFile, decoderFile]: string[],
  config: AttentionConfig,
  options: NetworkOptions,
): Promise<Network> {
  const [encoder, decoder] = [await openSession(encoderFile, options), await openSession(decoderFile, options)];
  const heads = config.num_heads ?? config.decoder_attention_heads ?? 1;
  const empty: Floats = { data: new Float32Array(), dims: [1, heads, 0, config.d_kv ?? config.d_model / heads] };
  const cacheNames = decoder.inputNames.filter((name) => name.startsWith('past_key_values'));

  async function forwardOver([{ ids, choices, isAllowed }]: Source[]): Promise<Forward> {
    const mask = ids.map(() => 1);
    const encoded = await encoder.run({ input_ids: idTensor([ids]), attention_mask: idTensor([mask]) });
    let [first, last]: Record<string, Floats>[] = [];
    return async (parents, tokens) => {
      const onlyRow = parents.map(() => 0);
      // Only the first step gives the source's keys and values.
      const cached = (name: string): Floats => {
        const output = name.replace('past_key_values', 'present');
        return name.includes('encoder') ? pickRows(first[output], onlyRow) : pickRows(last[output], parents);
      };
      last = await decoder.run({
        input_ids: idTensor(tokens.map((token) => [token])),
        encoder_hidden_states: pickRows(encoded.last_hidden_state, onlyRow),
        encoder_attention_mask: idTensor(parents.map(() => mask)),
        use_cache_branch: { data: Uint8Array.of(last ? 1 : 0), dims: [1] },
        ...Object.fromEntries(cacheNames.map((name) => [name, last ? cached(name) : empty])),
      });
      first ??= last;
      return tokens.map((_, row) =>
        denseDistribution(pickRows(last.logits, [row]).data, options.pieces, choices, isAllowed),
      );
    };
  }
  return { mostSources: 1, forwardOver, close: () => Promise.all([encoder.close(), decoder.close()]) };
}
