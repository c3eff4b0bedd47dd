import { defineTask } from '../../core/threads/task.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { WordCache } from '../../core/word-cache.js';
import type { TextDocument } from '../../formats/types.js';
import { foldWord } from '../../text/normalize.js';
import { scanTokens } from '../../text/tokenize.js';
import { TopicInferrer } from './infer.js';
import { NO_TERM, type TopicModel } from './model.js';

export interface DocumentTopics {
  id: string;
  /** Sums to 1. */
  topics: number[];
  /** Set when the model knows none of its words. `topics` is then the prior, and says nothing about the document. */
  empty?: true;
}

const PRECISION = 1e9;

export default defineTask<TopicModel, TextDocument[], DocumentTopics[]>('document-topics', (model) => {
  const inferrer = new TopicInferrer(model);
  const known = new Vocabulary(model.terms);
  const termOf = new WordCache((word) => known.idOf(foldWord(word, model.language)));
  return (documents) =>
    documents.map(({ id, text }) => {
      const terms: number[] = [];
      scanTokens(text, model.language, (start, end, kind) => {
        const term = kind === 'word' ? termOf.get(text, start, end) : NO_TERM;
        if (term !== NO_TERM) terms.push(term);
      });
      const topics = Array.from(inferrer.inferTerms(terms), (share) => Math.round(share * PRECISION) / PRECISION);
      return terms.length > 0 ? { id, topics } : { id, topics, empty: true };
    });
});
