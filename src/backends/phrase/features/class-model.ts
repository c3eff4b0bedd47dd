import { ClassModel } from '../../../models/language/classes/class-model.js';
import type { NgramData } from '../../../models/language/ngram-data.js';
import { NgramModel } from '../../../models/language/ngram-model.js';
import type { WordClasses } from '../../../project/training/adaptation.js';
import type { LanguageModelFeature } from './feature.js';

/** An n-gram model of the classes of the target words. */
export const classModel = (ngrams: NgramData, classes: WordClasses): LanguageModelFeature => ({
  scores: () => ({ 'word-class model': 0.45 }),
  start() {
    const model = new ClassModel(new NgramModel(ngrams), classes.classOf, classes.unknownClass);
    return () => () => model;
  },
  // Its mean cost a word becomes a word penalty, or translations would grow longer without it.
  export: ([weight]) => ({
    models: [],
    wordPenalty: -weight * classes.meanScore,
    notExported: 'the word-class language model',
  }),
});
