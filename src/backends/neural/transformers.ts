import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError, loadOptional } from '../../core/errors.js';

// The part of @huggingface/transformers that is used, declared here so that the code compiles without the package.

export interface Tensor {
  type: string;
  data: Float32Array | BigInt64Array;
  dims: number[];
  ort_tensor: unknown;
}

export interface HubTokenizer {
  all_special_tokens: string[];
  eos_token?: string;
  unk_token?: string;
  /** Present when the model must be told its languages by special tokens. */
  language_codes?: string[];
  encode(text: string, options?: { add_special_tokens: boolean }): number[];
  decode(ids: number[], options: { skip_special_tokens: boolean; clean_up_tokenization_spaces: boolean }): string;
  get_vocab(): Map<string, number>;
}

export interface HubModelConfig {
  decoder_start_token_id: number;
  eos_token_id: number;
  pad_token_id?: number;
  max_position_embeddings?: number;
  task_specific_params?: Record<string, { prefix?: string }>;
}

export interface HubModel {
  config: HubModelConfig;
  /** `model` is the encoder. */
  sessions: { model: { run(feeds: Record<string, unknown>): Promise<{ last_hidden_state: unknown }> } };
  forward(inputs: Record<string, unknown>): Promise<Record<string, Tensor>>;
  dispose(): Promise<unknown>;
}

export interface Transformers {
  Tensor: { new (type: string, data: Tensor['data'], dims: number[]): Tensor; new (inner: unknown): Tensor };
  AutoTokenizer: { from_pretrained(name: string): Promise<HubTokenizer> };
  AutoModelForSeq2SeqLM: { from_pretrained(name: string, options: object): Promise<HubModel> };
  env: { logLevel: number };
  LogLevel: { ERROR: number };
}

const PACKAGE: string = '@huggingface/transformers';
const HUB_NAME = /^\w[\w.-]*(?:\/\w[\w.-]*)?$/;

export async function loadTransformers(purpose: string): Promise<Transformers> {
  const transformers = await loadOptional<Transformers>(PACKAGE, purpose, () => import(PACKAGE));
  transformers.env.logLevel = transformers.LogLevel.ERROR;
  return transformers;
}

/** Loads from a folder if there is one of that name, and else from the Hugging Face hub. */
export async function fromFolderOrHub<Loaded>(
  name: string,
  advice: string,
  load: (place: string) => Promise<Loaded>,
): Promise<Loaded> {
  const isLocal = existsSync(name);
  if (!isLocal && !HUB_NAME.test(name)) throw new InputError(`no such file or folder; ${advice}`, { file: name });
  try {
    // The library would look for a relative path on the hub.
    return await load(isLocal ? resolve(name) : name);
  } catch (cause) {
    const fault = isLocal ? 'cannot be loaded' : 'is not a folder, and cannot be loaded from the Hugging Face hub';
    throw new InputError(`${fault} (${(cause as Error).message.split('\n')[0]}); ${advice}`, { file: name, cause });
  }
}
