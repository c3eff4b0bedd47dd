import { checkOptions, wholeNumber } from '../../core/checks.js';
import { loadModel, type ModelFormat } from '../../core/model-file.js';
import type { TopicModel } from './model.js';
import { MAX_LISTED, type TopicOverview } from './summary.js';

export const TOPIC_FORMAT: ModelFormat = { kind: 'topic model', version: 1 };

export interface TopicFile {
  model: TopicModel;
  overview: TopicOverview;
}

export interface ShowTopicOptions {
  /** Listed for each topic, at most 50. Defaults to 10. */
  words?: number;
  /** Listed for each topic, at most 50. Defaults to 3. */
  documents?: number;
}

export function shortenOverview(
  overview: TopicOverview,
  { words = 10, documents = 3 }: ShowTopicOptions = {},
): TopicOverview {
  const topics = overview.topics.map((topic) => ({
    ...topic,
    words: topic.words.slice(0, words),
    documents: topic.documents.slice(0, documents),
  }));
  return { ...overview, topics };
}

/** The top words, top documents and coherence of each topic in a model file. */
export function showTopics(modelPath: string, options: ShowTopicOptions = {}): TopicOverview {
  checkOptions(options, { words: wholeNumber(1, MAX_LISTED), documents: wholeNumber(0, MAX_LISTED) });
  return shortenOverview(loadModel<TopicFile>(modelPath, TOPIC_FORMAT).overview, options);
}
