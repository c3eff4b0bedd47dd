import { FEW_WORDS, type TaggerModel } from '../../src/genre/tagger/model.js';
import { BIAS_VALUE } from '../../src/genre/tagger/vectors.js';

/** These genres vary far more than their open sources do, so new text scores too low. Chosen on the tuning half. */
const HEAD_STARTS: ReadonlyMap<string, number> = new Map([
  ['news', 0.1],
  ['forum', 0.08],
  ['promotion', 0.08],
  ['review', 0.03],
]);
/** Web pages fit the genres less well than held-out sources do. Chosen on a third of the training pages. */
const SOFTENING = 0.88;

/** Any source has some code, lists and notices. */
export const STRAY_SHARE = 0.1;

export function adjusted(model: TaggerModel): TaggerModel {
  const { genres, weights, limits } = model;
  const dense = weights.dense.slice();
  const biases = dense.subarray(-genres.length);
  for (const [index, genre] of genres.entries()) biases[index] += (HEAD_STARTS.get(genre) ?? 0) / BIAS_VALUE;
  const sharpness = SOFTENING * model.sharpness;
  return { ...model, sharpness, weights: { ...weights, dense }, limits: { ...limits, words: FEW_WORDS } };
}
