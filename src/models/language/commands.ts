import { resolve } from 'node:path';
import { checkLists, checkOptions, listOf, numberIn, PATH, required, wholeNumber } from '../../core/checks.js';
import { InputError, UsageError } from '../../core/errors.js';
import { silentReporter } from '../../core/options.js';
import { type Rows, rowCount } from '../../core/rows.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { writeOutput } from '../../core/write.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { type EstimateOptions, estimateLanguageModel } from './estimate.js';
import { checkedWeights, type MixtureFit, mixModels, mixturePerplexity, mixtureWeights } from './mix.js';
import { type ModelFileOptions, readModelFile, readModelForText, writeModelFile } from './model-files.js';
import { MAX_ORDER, markSentences, type NgramData, ngramsByOrder, symbolOf } from './ngram-data.js';
import { scoreSentences } from './score-text.js';
import { type LanguageModelTextOptions, readSentences } from './text.js';

export interface BuildLanguageModelOptions extends LanguageModelTextOptions, EstimateOptions {
  /** An ARPA file, or with the ending `.glm` a binary one that loads at once. */
  out: string;
}

export interface BuiltLanguageModel {
  sentences: number;
  words: number;
  /** How many 1-grams, 2-grams and so on. */
  ngrams: number[];
}

export interface ScoreLanguageModelOptions extends LanguageModelTextOptions, ModelFileOptions {}

export interface LanguageModelScores {
  /** Over all words and sentence ends. */
  perplexity: number;
  perplexityWithoutOov: number;
  /** How many words the model does not know. */
  oov: number;
  /** Words and sentence ends. */
  tokens: number;
  /** The log10 probability of each line. */
  lines: number[];
}

export interface MixLanguageModelsOptions extends ScoreLanguageModelOptions {
  out: string;
  /** Text that sets the weights, unless they are given. */
  dev?: string;
  weights?: number[];
  /** Where to write a page with the weights and the perplexity curve. */
  report?: string;
}

export interface MixedLanguageModel extends Partial<MixtureFit> {
  models: string[];
  weights: number[];
  ngrams: number[];
}

/** With more unknown words than this, the text is probably in another language or tokenisation. */
const SUSPICIOUS_OOV_SHARE = 0.4;

function refuseSharedInput(inputs: string[]): void {
  if (inputs.filter((path) => path === '-').length > 1) throw new UsageError('only one input can be standard input');
}

/** Estimates a modified Kneser-Ney model from a text with one sentence per line. */
export async function buildLanguageModel(
  text: string,
  options: BuildLanguageModelOptions,
): Promise<BuiltLanguageModel> {
  checkOptions(options, { out: required(PATH), order: wholeNumber(1, MAX_ORDER) });
  await refuseOverwrite([options.out], [text]);
  const vocabulary = new Vocabulary();
  const sentences = await readSentences(text, vocabulary, options);
  if (vocabulary.size === 0) throw new InputError('the text has no words', { file: text });
  const data = await estimateLanguageModel(sentences, vocabulary.size, options);
  await writeModelFile(options.out, data, vocabulary, options);
  return { sentences: rowCount(sentences), words: sentences.values.length, ngrams: ngramsByOrder(data) };
}

/** Scores each line of a text as a sentence. */
export async function scoreWithLanguageModel(
  modelPath: string,
  text: string,
  options: ScoreLanguageModelOptions = {},
): Promise<LanguageModelScores> {
  checkOptions(options);
  refuseSharedInput([modelPath, text]);
  const readText = (vocabulary: Vocabulary): Promise<Rows> => readSentences(text, vocabulary, options);
  const { ngrams: data, sentences } = await readModelForText(modelPath, readText, options);
  const { values } = sentences;
  const marked = markSentences(sentences, (word) => symbolOf(data, word));
  const { lines, total, oov, oovTotal } = scoreSentences(data, marked);
  if (oov > values.length * SUSPICIOUS_OOV_SHARE) {
    const advice = 'check its language, its case and --tokenized';
    (options.reporter ?? silentReporter).warn(`the model lacks ${oov} of the text's ${values.length} words; ${advice}`);
  }
  const tokens = values.length + lines.length;
  const perplexityWithoutOov = Math.exp((oovTotal - total) / (tokens - oov));
  return { perplexity: Math.exp(-total / tokens), perplexityWithoutOov, oov, tokens, lines };
}

/** Interpolates models of any orders and vocabularies into one. */
export async function mixLanguageModels(
  paths: string[],
  options: MixLanguageModelsOptions,
): Promise<MixedLanguageModel> {
  checkLists({ paths });
  checkOptions(options, { out: required(PATH), dev: PATH, weights: listOf(numberIn(0)) });
  const { out, dev, report } = options;
  if (paths.length === 0) throw new UsageError('name the models to mix');
  if (dev === undefined && !options.weights) throw new UsageError('give --dev to fit the weights, or --weights');
  if (report !== undefined && resolve(report) === resolve(out)) throw new UsageError('--out and --report must differ');
  const given = options.weights && checkedWeights(options.weights, paths.length);
  const inputs = dev === undefined ? paths : [...paths, dev];
  refuseSharedInput(inputs);
  await refuseOverwrite(report === undefined ? [out] : [out, report], inputs);

  const vocabulary = new Vocabulary();
  const models: NgramData[] = [];
  for (const path of paths) models.push(await readModelFile(path, vocabulary, options));
  let fit: Partial<MixtureFit> = {};
  if (dev !== undefined) {
    // A copy keeps the words of the development text out of the mixed model.
    const sentences = await readSentences(dev, new Vocabulary(vocabulary.toData()), options);
    fit = given ? { perplexity: mixturePerplexity(models, sentences, given) } : mixtureWeights(models, sentences);
  }
  const weights = given ?? (fit.weights as number[]);
  const data = mixModels(models, weights);
  await writeModelFile(out, data, vocabulary, options);
  const mixed = { models: paths, weights, ...fit, ngrams: ngramsByOrder(data) };
  if (report !== undefined) await writeOutput(report, [(await import('./page.js')).renderMixturePage(mixed)]);
  return mixed;
}
