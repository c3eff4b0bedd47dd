import type { Forward } from './beam-search.js';
import type { HubModel, Tensor, Transformers } from './transformers.js';

type Tensors = Record<string, Tensor>;

/** Copies chosen rows of tensors into buffers that it reuses, since fresh ones cost more than the copy. */
class RowPicker {
  private readonly buffers: Map<string, Uint8Array> = new Map();

  constructor(private readonly library: Transformers) {}

  pick(tensors: Tensors, rows: number[]): Tensors {
    return Object.fromEntries(Object.entries(tensors).map(([name, tensor]) => [name, this.rowsOf(name, tensor, rows)]));
  }

  private rowsOf(name: string, { type, data, dims }: Tensor, rows: number[]): Tensor {
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const width = bytes.length / dims[0];
    let picked = this.buffers.get(name);
    if (picked === undefined || picked.length < rows.length * width) picked = new Uint8Array(2 * rows.length * width);
    this.buffers.set(name, picked);
    for (const [at, row] of rows.entries()) picked.set(bytes.subarray(row * width, (row + 1) * width), at * width);
    const View = data.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => Tensor['data'];
    const values = new View(picked.buffer, 0, (rows.length * width) / data.BYTES_PER_ELEMENT);
    return new this.library.Tensor(type, values, [rows.length, ...dims.slice(1)]);
  }
}

/** The attention keys and values among a pass's outputs, under the names by which the next pass takes them. */
function cacheOf(outputs: Tensors, part: 'encoder' | 'decoder'): Tensors {
  const cached = Object.entries(outputs).filter(([name]) => name.startsWith('present') && name.includes(part));
  return Object.fromEntries(cached.map(([name, tensor]) => [name.replace('present', 'past_key_values'), tensor]));
}

/**
 * Returns a function that encodes a batch of sources and gives the decoder's forward pass over them, one batch at a
 * time. The library's own `generate` follows a single hypothesis whatever `num_beams` says, so it is not used.
 */
export function forwardPasses(library: Transformers, model: HubModel): (sources: number[][]) => Promise<Forward> {
  const picker = new RowPicker(library);
  const idTensor = (rows: number[][]): Tensor =>
    new library.Tensor('int64', BigInt64Array.from(rows.flat(), BigInt), [rows.length, rows[0].length]);

  return async (sources) => {
    const length = Math.max(...sources.map((ids) => ids.length));
    const padded = (ids: number[], filler: number): number[] => Array.from({ length }, (_, at) => ids[at] ?? filler);
    const ids = idTensor(sources.map((source) => padded(source, model.config.pad_token_id ?? 0)));
    const mask = idTensor(sources.map((source) => padded(new Array(source.length).fill(1), 0)));
    const encoded = await model.sessions.model.run({ input_ids: ids.ort_tensor, attention_mask: mask.ort_tensor });
    const inputsBySource = { encoder_outputs: new library.Tensor(encoded.last_hidden_state), attention_mask: mask };

    let first: { sources: number[]; cache: Tensors } | undefined;
    let last: { sources: number[]; cache: Tensors } | undefined;
    let sourceInputs: Tensors = {};
    let sourceCache: Tensors = {};
    return async (parents, tokens) => {
      const rowSources = parents.map((parent) => last?.sources[parent] ?? parent);
      // What belongs to the source is large and constant, so it is copied only when rows change hands.
      if (Object.keys(sourceCache).length === 0 || String(rowSources) !== String(last?.sources)) {
        sourceInputs = picker.pick(inputsBySource, rowSources);
        const firstRows = rowSources.map((source) => first?.sources.indexOf(source) ?? 0);
        sourceCache = picker.pick(first?.cache ?? {}, firstRows);
      }
      const outputs = await model.forward({
        ...sourceInputs,
        decoder_input_ids: idTensor(tokens.map((token) => [token])),
        past_key_values: last && { ...sourceCache, ...picker.pick(last.cache, parents) },
      });
      last = { sources: rowSources, cache: cacheOf(outputs, 'decoder') };
      first ??= { sources: rowSources, cache: cacheOf(outputs, 'encoder') };
      return outputs.logits.data as Float32Array;
    };
  };
}
