import { InputError } from '../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { type Rows, rowCount } from '../../core/rows.js';
import { countNgrams } from './count.js';
import { smooth } from './kneser-ney.js';
import { BEGIN, FIRST_WORD, indexChildren, type NgramData } from './ngram-data.js';

export interface EstimateOptions extends CommonOptions {
  /** The longest n-gram. Defaults to 5. */
  order?: number;
}

const DEFAULT_ORDER = 5;

function takeLogarithms(values: Float32Array): void {
  for (let at = 0; at < values.length; at++) values[at] = Math.log(values[at]);
}

/** Interpolated modified Kneser-Ney. Word ids that `sentences` does not hold are unknown words to the model. */
export async function estimateLanguageModel(
  sentences: Rows,
  vocabularySize: number,
  { order = DEFAULT_ORDER, reporter = silentReporter }: EstimateOptions = {},
): Promise<NgramData> {
  if (rowCount(sentences) === 0) throw new InputError('there is no text to build a language model from');
  const stage = reporter.stage('Estimating the language model');
  const counted = countNgrams(sentences, vocabularySize, order);
  const { counts, ...trie } = counted;
  const symbols = trie.orderStarts[2];
  const unseen: number[] = [];
  for (let symbol = FIRST_WORD; symbol < symbols; symbol++) if (counts[symbol] === 0) unseen.push(symbol);
  // The words seen, the unknown word and the end of a sentence.
  const predictable = vocabularySize - unseen.length + 2;
  const { probability, backoff, failedOrders } = smooth(counted, 1 / predictable);
  probability[BEGIN] = 1;
  for (const symbol of unseen) probability[symbol] = Number.NaN;
  takeLogarithms(probability);
  takeLogarithms(backoff);
  const data = { ...trie, logProbability: probability, logBackoff: backoff, childIndex: indexChildren(trie) };
  stage.done();
  if (failedOrders.length > 0) {
    reporter.warn(
      `the text is too small or too repetitive to estimate discounts for order ${failedOrders.join(', ')}; using 0.5, 1 and 1.5`,
    );
  }
  return data;
}
