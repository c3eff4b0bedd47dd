import { InputError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { openModelFiles, readModelJson } from '../../models/neural/files.js';
import type { Precision } from '../../models/neural/onnx/layers.js';
import { loadRuntime } from '../../models/neural/onnx/session.js';
import { modelTokenizers, type PieceTokenizers } from '../../models/neural/tokenizers/load.js';
import { type FullConfig, loadNetwork, MODEL_ADVICE } from './network/load.js';
import type { Network } from './network/network.js';
import { LANGUAGE_TAG, prefixFor } from './prompt.js';

export interface NeuralModelOptions extends CommonOptions {
  /** A folder, or a name on the Hugging Face hub, which `@REVISION` may follow. */
  model: string;
  /** Defaults to `q8`, or to `fp32` for a model that has only ONNX files. */
  dtype?: Precision;
  /** With `to`, chooses among the directions of a model that has several. */
  from?: string;
  to?: string;
  /** Put before each source line. Defaults to what the model needs for the direction. */
  prefix?: string;
}

/** An encoder-decoder model with its tokenisers. */
export interface NeuralModel extends PieceTokenizers {
  name: string;
  /** Names the same model from anywhere, at any time. */
  pinned: string;
  network: Network;
  start: number;
  end: number;
  /** The most pieces it takes or writes. */
  maxLength: number;
  /** The ids that go before and after those of a source. */
  frame: [before: number[], after: number[]];
}

const USUAL_POSITIONS = 512;
const NEEDS_LANGUAGE_TOKENS = ['m2m_100', 'mbart', 'nllb-moe'];

export const tokenizersOf = async (model: string, options: CommonOptions): Promise<PieceTokenizers> =>
  modelTokenizers(await openModelFiles(model, options));

/** With `pieces`, the output layer has only those, and the model writes others only where a processor offers them. */
export async function loadNeuralModel(options: NeuralModelOptions & { pieces?: number[] }): Promise<NeuralModel> {
  const { model: name } = options;
  await loadRuntime();
  const files = await openModelFiles(name, options);
  const config = await readModelJson<FullConfig>(files, 'config.json');
  if (NEEDS_LANGUAGE_TOKENS.includes(config.model_type)) {
    throw new InputError(`models that need language tokens are not supported; ${MODEL_ADVICE}`, { file: name });
  }
  const { source, target } = await modelTokenizers(files);
  const { decoder_start_token_id: start, eos_token_id: end } = config;
  const prefix = options.prefix ?? prefixFor(config, source.vocabulary.keys(), options);
  const tag = LANGUAGE_TAG.test(prefix.trim()) ? source.vocabulary.get(prefix.trim()) : undefined;
  const writable = [...target.vocabulary].flatMap(([piece, id]) =>
    target.markers.has(id) || LANGUAGE_TAG.test(piece) ? [] : id,
  );
  const pieces = Int32Array.from(new Set([end, ...(options.pieces ?? writable)])).sort();
  return {
    name,
    pinned: files.pinned,
    source,
    target,
    network: await loadNetwork(files, config, { ...options, pieces }),
    start,
    end,
    maxLength: config.max_position_embeddings ?? USUAL_POSITIONS,
    frame: [tag === undefined ? source.idsOf(prefix) : [tag], [end]],
  };
}
