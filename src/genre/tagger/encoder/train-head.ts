import { mean, sumBy } from '../../../core/numbers.js';
import type { CommonOptions } from '../../../core/options.js';
import { rowsFrom } from '../../../core/rows.js';
import { Basis } from '../basis.js';
import { fitSharpness } from '../calibration.js';
import { crossValidate, type TrainingPlan } from '../cross-validation.js';
import { BIAS_VALUE } from '../vectors.js';
import { blend, type EncoderHead } from './head.js';

/** What an encoder made of the examples. */
export interface Encodings {
  encoder: string;
  vectors: Float32Array[];
  /** How the same text shifts when it is translated, for each of many languages. The head learns to ignore these. */
  languageShifts: Float32Array[];
}

const REGULARIZATION = 1.5;
/** Genres are balanced only in part, as in a new language nothing else tells which are common. */
const BALANCE = 0.5;
/** Confidence is fitted on the languages of the examples, and in distant ones the head may be right less often. */
const FOREIGN_SOFTENING = 0.9;
const LEAST_DEVIATION = 1e-4;

/** `linearScores` are the held-out scores of the linear tagger; `blended` are those of both together. */
export async function trainHead(
  plan: TrainingPlan,
  { encoder, vectors, languageShifts }: Encodings,
  linearScores: Float64Array[],
  options: CommonOptions,
): Promise<{ head: EncoderHead; blended: Float64Array[] }> {
  const width = vectors[0].length;
  const means = vectors[0].map((_, at) => mean(vectors.map((vector) => vector[at])));
  const scales = means.map((centre, at) => {
    const deviation = Math.sqrt(mean(vectors.map((vector) => (vector[at] - centre) ** 2)));
    return 1 / (deviation + LEAST_DEVIATION) / Math.sqrt(width);
  });
  const languages = new Basis();
  for (const shift of languageShifts) languages.add(Float64Array.from(shift, (value, at) => value * scales[at]));
  const dense = new Float32Array(vectors.length * (width + 1)).fill(BIAS_VALUE);
  for (const [document, vector] of vectors.entries()) {
    const scaled = Float64Array.from(vector, (value, at) => (value - means[at]) * scales[at]);
    dense.set(languages.removeFrom(scaled), document * (width + 1));
  }

  const nothing = new Float32Array(0);
  const matrix = { features: rowsFrom(vectors.map(() => [])), values: nothing, style: nothing };
  const costOf = plan.weightOf.map((weight) => weight ** BALANCE / REGULARIZATION);
  const fitted = await crossValidate(plan, { matrix, dense, features: 0, costOf }, options);

  // The weights are sums of examples, so they too are free of language. Scaling and centring fold into them.
  const genres = plan.genres.length;
  const weights = fitted.weights.dense.map((weight, at) => weight * (scales[Math.floor(at / genres)] ?? BIAS_VALUE));
  for (let genre = 0; genre < genres; genre++) {
    weights[width * genres + genre] -= sumBy(means, (centre, at) => centre * weights[at * genres + genre]);
  }
  const blended = fitted.scores.map((scores, document) => blend(scores, linearScores[document]));
  const sharpness = FOREIGN_SOFTENING * fitSharpness(fitted.scores, plan.genreOf);
  return { head: { encoder, weights, sharpness, blendSharpness: fitSharpness(blended, plan.genreOf) }, blended };
}
