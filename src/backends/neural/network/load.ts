import { InputError } from '../../../core/errors.js';
import type { ModelFiles } from '../../../models/neural/files.js';
import { hasWeights, openWeights, type Weights } from '../../../models/neural/weights/weights.js';
import type { Architecture } from './architecture.js';
import { buildNetwork } from './built.js';
import { type AttentionConfig, openExportedNetwork } from './exported.js';
import { type MarianConfig, marian } from './marian.js';
import type { ModelConfig, Network, NetworkOptions } from './network.js';
import { type T5Config, t5 } from './t5.js';

export type FullConfig = ModelConfig & T5Config & MarianConfig & AttentionConfig;

export const MODEL_ADVICE =
  'give a Marian or T5 translation model, such as Helsinki-NLP/opus-mt-de-en, or a folder with its config.json, tokeniser and weights';

const ARCHITECTURES: ReadonlyMap<string, (config: FullConfig, weights: Weights) => Architecture> = new Map(
  Object.entries({ marian, t5, mt5: t5 }),
);

async function openNetwork(files: ModelFiles, config: FullConfig, options: NetworkOptions): Promise<Network> {
  const architecture = ARCHITECTURES.get(config.model_type);
  if (architecture && hasWeights(files)) {
    const weights = await openWeights(files);
    return buildNetwork(architecture(config, weights), weights, options);
  }
  const suffix = options.dtype === 'q8' ? '_quantized' : '';
  const graphs = ['encoder_model', 'decoder_model_merged'].map((name) => `onnx/${name}${suffix}.onnx`);
  const lacking = graphs.find((graph) => !files.has(graph));
  if (lacking) {
    const fault = architecture ? `has neither model.safetensors nor ${lacking}` : `is of type ${config.model_type}`;
    throw new InputError(`the model ${fault}; ${MODEL_ADVICE}`, { file: files.name });
  }
  return openExportedNetwork([await files.pathOf(graphs[0]), await files.pathOf(graphs[1])], config, options);
}

/** Builds the network from its weights where it can, as that is the faster way, and else runs exported graphs. */
export async function loadNetwork(files: ModelFiles, config: FullConfig, options: NetworkOptions): Promise<Network> {
  try {
    const network = await openNetwork(files, config, options);
    // Weights that load may still not fit their configuration, which only running them shows.
    await (await network.forwardOver([{ ids: [config.eos_token_id], choices: 1 }]))(
      [0],
      [config.decoder_start_token_id],
    );
    return network;
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const fault = (cause as Error).message.split('\n')[0];
    throw new InputError(`cannot be loaded (${fault}); ${MODEL_ADVICE}`, { file: files.name, cause });
  }
}
