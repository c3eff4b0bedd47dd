import type { NgramData } from '../../../models/language/ngram-data.js';
import { NgramModel } from '../../../models/language/ngram-model.js';
import type { LanguageModelFeature } from './feature.js';

/** An n-gram model of the target words. */
export const wordModel = (ngrams: NgramData): LanguageModelFeature => ({
  scores: (name, share) => ({ [name]: share }),
  start() {
    const model = new NgramModel(ngrams);
    return () => () => model;
  },
  export: ([weight]) => ({ models: [{ ngrams, weight }] }),
});
