import { sumBy } from '../../core/numbers.js';
import { type CommonOptions, DEFAULT_SEED } from '../../core/options.js';
import { Random } from '../../core/random.js';
import { type Rows, rowAt, rowCount, rowsFrom } from '../../core/rows.js';
import { SIMILARITIES } from '../../genre/vsm/similarity.js';
import { type VectorSpace, vectorOf } from '../../genre/vsm/spaces.js';
import { estimateLanguageModel } from '../../models/language/estimate.js';
import { NgramModel } from '../../models/language/ngram-model.js';

const ORDER = 2;
/** Words of no evidence added to each sentence, or the shortest ones would fill both ends of the ranking. */
const PRIOR_WORDS = 4;
/** Small samples of the corpus are noisy, so several are averaged. */
const GENERAL_SAMPLES = 2;
/** How fast a document's weight grows with each standard deviation of similarity. */
const SHARPNESS = 1;

/** Shifts and scales values, in place, to a mean of 0 and a deviation of 1. Equal values all become 0. */
export function standardize(values: Float64Array): Float64Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const deviation = Math.sqrt(sumBy(values, (value) => (value - mean) ** 2) / values.length);
  for (let at = 0; at < values.length; at++) values[at] = deviation > 1e-9 ? (values[at] - mean) / deviation : 0;
  return values;
}

/**
 * Each passage of the text shares out its weight among the training pairs, most to those of similar documents. The
 * result is the logarithm of what a pair of each document gets, so every part of a mixed text has its say.
 */
export function documentLikeness(
  space: VectorSpace,
  documentPairs: Int32Array,
  passages: { vector: Float32Array; weight: number }[],
): Float64Array {
  const received = new Float64Array(documentPairs.length).fill(Number.MIN_VALUE);
  const vectors = Array.from(documentPairs, (_, document) => vectorOf(space, document));
  for (const { vector, weight } of passages) {
    const similarities = Float64Array.from(vectors, (other) => SIMILARITIES.bhattacharyya(vector, other));
    const claims = standardize(similarities).map((deviations) => Math.exp(SHARPNESS * deviations));
    const total = sumBy(claims, (claim, document) => claim * documentPairs[document]);
    for (let document = 0; document < claims.length; document++)
      received[document] += (weight * claims[document]) / total;
  }
  return received.map(Math.log);
}

function addLogProbabilities(model: NgramModel, { values, starts }: Rows, weight: number, sums: Float64Array): void {
  for (let sentence = 0; sentence < sums.length; sentence++) {
    let state = model.beginState;
    let sum = 0;
    for (let at = starts[sentence]; at < starts[sentence + 1]; at++) {
      sum += model.score(state, values[at]);
      state = model.nextState;
    }
    sums[sentence] += weight * (sum + model.scoreEnd(state));
  }
}

function randomSample(corpus: Rows, words: number, random: Random): Rows {
  const sample: Int32Array[] = [];
  for (let left = words; left > 0; left -= Math.max(sample[sample.length - 1].length, 1)) {
    sample.push(rowAt(corpus, random.below(rowCount(corpus))));
  }
  return rowsFrom(sample);
}

/**
 * How much likelier each sentence is, per word, under a model of the text than under models of equally large random
 * samples of the corpus (Moore and Lewis 2010). Words that the text does not repeat all count as one word.
 */
export async function crossEntropyDifference(
  corpus: Rows,
  vocabularySize: number,
  text: Rows,
  { seed = DEFAULT_SEED }: CommonOptions,
): Promise<Float64Array> {
  const OTHER = 0;
  const numberOf = new Int32Array(vocabularySize);
  let size = 1;
  const counts = new Int32Array(vocabularySize);
  for (const word of text.values) if (word >= 0 && ++counts[word] === 2) numberOf[word] = size++;
  const renumbered = ({ values, starts }: Rows): Rows => ({
    starts,
    values: values.map((word) => numberOf[word] ?? OTHER),
  });
  const sentences = renumbered(corpus);
  const modelOf = async (rows: Rows): Promise<NgramModel> =>
    new NgramModel(await estimateLanguageModel(rows, size, { order: ORDER }));

  const sums = new Float64Array(rowCount(corpus));
  addLogProbabilities(await modelOf(renumbered(text)), sentences, 1, sums);
  for (let sample = 0; sample < GENERAL_SAMPLES; sample++) {
    const general = await modelOf(randomSample(sentences, text.values.length, new Random(seed, sample)));
    addLogProbabilities(general, sentences, -1 / GENERAL_SAMPLES, sums);
  }
  return sums.map((sum, at) => sum / (corpus.starts[at + 1] - corpus.starts[at] + PRIOR_WORDS));
}
