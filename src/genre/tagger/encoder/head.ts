import { InputError } from '../../../core/errors.js';
import type { Verdict } from '../judgement.js';

/** A linear classifier of a multilingual encoder's vectors. */
export interface EncoderHead {
  /** A folder, or a name on the hub with its commit. */
  encoder: string;
  /** A row of one weight per genre for each dimension, then one for the bias. */
  weights: Float32Array;
  /** For its own scores, on languages that the examples lacked. */
  sharpness: number;
  /** For its scores blended with the linear tagger's. */
  blendSharpness: number;
}

/** From this confidence on, the encoder would hardly ever overrule the linear tagger, so it is spared. */
const SETTLED = 0.8;
const LINEAR_SHARE = 0.4;

export const isSettled = ({ confidence }: Verdict): boolean => confidence >= SETTLED;

export const blend = (ofHead: Float64Array, ofLinear: Float64Array): Float64Array =>
  ofHead.map((score, genre) => (1 - LINEAR_SHARE) * score + LINEAR_SHARE * ofLinear[genre]);

export function headScores({ encoder, weights }: EncoderHead, vector: Float32Array, genres: number): Float64Array {
  if (weights.length !== (vector.length + 1) * genres) {
    throw new InputError('this is not the encoder that the tagger was trained with', { file: encoder });
  }
  return Float64Array.from(weights.subarray(-genres), (bias, genre) =>
    vector.reduce((score, value, dimension) => score + value * weights[dimension * genres + genre], bias),
  );
}
