import { sharedCopy } from '../../core/arrays.js';
import type { CommonOptions } from '../../core/options.js';
import type { Rows } from '../../core/rows.js';
import { vocabularySize } from '../../core/vocabulary.js';
import { learnWordClasses } from '../../models/language/classes/word-classes.js';
import {
  buildDocumentMixture,
  DOCUMENT_MIXTURE_FORMAT,
  type DocumentMixtureData,
} from '../../models/language/document-mixture.js';
import { estimateLanguageModel } from '../../models/language/estimate.js';
import type { NgramData } from '../../models/language/ngram-data.js';
import { NgramModel } from '../../models/language/ngram-model.js';
import type { Project } from '../database/project.js';
import { cachedModel } from './cache.js';
import { trainingCorpus } from './corpus.js';
import { backgroundLanguageModel } from './language-model.js';
import { trainingPlan } from './plan.js';

const CLASS_MODEL_FORMAT = { kind: 'word-class language model', version: 1 };
const SAMPLED_WORDS = 100_000;
const CLASSES = 150;
const CLASS_ORDER = 4;

export interface WordClasses {
  classOf: Int32Array;
  unknownClass: number;
  /** The model's mean log probability a word. */
  meanScore: number;
}

export interface ClassModelData {
  ngrams: NgramData;
  classes: WordClasses;
}

/** The class that holds the most words seen only once. */
function classOfRareWords({ values }: Rows, classOf: Int32Array): number {
  const frequencies = new Int32Array(classOf.length);
  for (const word of values) frequencies[word]++;
  const rare = new Int32Array(CLASSES);
  frequencies.forEach((frequency, word) => {
    if (frequency === 1) rare[classOf[word]]++;
  });
  return rare.indexOf(Math.max(...rare));
}

function meanScore(ngrams: NgramData, classes: Int32Array): number {
  const model = new NgramModel(ngrams);
  const sample = classes.subarray(0, SAMPLED_WORDS);
  return sample.reduce((sum, wordClass) => sum + model.score(model.nextState, wordClass), 0) / sample.length;
}

export function classLanguageModel(project: Project, options: CommonOptions): Promise<ClassModelData> {
  return cachedModel(project, { name: 'class-language-model', format: CLASS_MODEL_FORMAT }, async () => {
    const corpus = await trainingCorpus(project, options);
    const sentences = corpus.target.sentences;
    const { threads, reporter } = options;
    const classOf = await learnWordClasses(sentences, vocabularySize(corpus.target.vocabulary), {
      classes: CLASSES,
      threads,
      reporter,
    });
    const values = sharedCopy(sentences.values.map((word) => classOf[word]));
    // So few classes never give valid discounts for unigrams, and that is no news to the user.
    const ngrams = await estimateLanguageModel({ values, starts: sentences.starts }, CLASSES, {
      order: CLASS_ORDER,
      threads,
    });
    return {
      ngrams,
      classes: {
        classOf: sharedCopy(classOf),
        unknownClass: classOfRareWords(sentences, classOf),
        meanScore: meanScore(ngrams, values),
      },
    };
  });
}

/** What adapts the background language model to each document. */
export function documentMixture(project: Project, options: CommonOptions): Promise<DocumentMixtureData> {
  return cachedModel(project, { name: 'document-mixture', format: DOCUMENT_MIXTURE_FORMAT }, async () => {
    const corpus = await trainingCorpus(project, options);
    const text = {
      source: corpus.source.sentences,
      target: corpus.target.sentences,
      sourceVocabularySize: vocabularySize(corpus.source.vocabulary),
      documentOfSentence: corpus.documentOfSentence,
      background: await backgroundLanguageModel(project, options),
    };
    return buildDocumentMixture(text, {
      threads: options.threads,
      reporter: options.reporter,
      seed: trainingPlan(project).training.settings.seed,
    });
  });
}
