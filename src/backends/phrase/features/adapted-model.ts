import { DocumentMixture, type DocumentMixtureData } from '../../../models/language/document-mixture.js';
import type { NgramData } from '../../../models/language/ngram-data.js';
import type { LanguageModelFeature } from './feature.js';

/** An n-gram model of the target words, and what it gains by adapting to each document and sentence. */
export const adaptedModel = (ngrams: NgramData, mixture: DocumentMixtureData): LanguageModelFeature => ({
  scores: (name, share) => ({ [name]: share, 'adapted language model': 0.4 }),
  start() {
    const adapter = new DocumentMixture(mixture, ngrams);
    return (sentences) => {
      const clusterWeights = adapter.clusterWeights(sentences);
      return (sentence) => adapter.forSentence(sentence, clusterWeights);
    };
  },
  export([weight, gainWeight], text) {
    if (!text) return { models: [{ ngrams, weight }] };
    return {
      models: [
        { ngrams: new DocumentMixture(mixture, ngrams).bake(text), weight: gainWeight },
        { ngrams, weight: weight - gainWeight },
      ],
      notExported: 'adapting the language model to each sentence (it is adapted to the text as a whole)',
    };
  },
});
