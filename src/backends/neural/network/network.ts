import type { CommonOptions } from '../../../core/options.js';
import type { Precision } from '../../../models/neural/onnx/layers.js';

/** What the model expects after one hypothesis, in log probabilities. */
export interface Distribution {
  /** Best first. */
  likeliest: ReadonlyMap<number, number>;
  of(piece: number): number;
}

/**
 * Extends row `parents[r]` of the last call by `tokens[r]`, and gives the distribution after each new row. In the first
 * call the parents are the numbers of the sources.
 */
export type Forward = (parents: number[], tokens: number[]) => Promise<Distribution[]>;

export interface Source {
  /** With its prefix and end marker. */
  ids: number[];
  /** How many of the likeliest pieces to list. */
  choices: number;
  /** Marks the pieces of its shortlist, if it has one. */
  isAllowed?: Uint8Array;
}

/** An encoder and a decoder that are ready to run. */
export interface Network {
  /** How many sources a batch may have. */
  mostSources: number;
  /** Encodes a batch, which ends the last one. */
  forwardOver(sources: Source[]): Promise<Forward>;
  close(): Promise<unknown>;
}

export interface NetworkOptions extends CommonOptions {
  dtype?: Precision;
  /** Those that the model may list as likeliest. */
  pieces: Int32Array;
}

/** The parts of a `config.json` that all models have. */
export interface ModelConfig {
  model_type: string;
  decoder_start_token_id: number;
  eos_token_id: number;
  pad_token_id?: number;
  max_position_embeddings?: number;
  feed_forward_proj?: string;
  task_specific_params?: Record<string, { prefix?: string }>;
}
