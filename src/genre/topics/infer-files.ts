import { checkLists, checkOptions, PATH, required } from '../../core/checks.js';
import { loadModel } from '../../core/model-file.js';
import { type DocumentOptions, readDocuments } from '../../formats/documents.js';
import { mapDocuments } from '../document-shards.js';
import topicTask, { type DocumentTopics } from './document-topics.task.js';
import { TOPIC_FORMAT, type TopicFile } from './topic-file.js';

export interface InferTopicOptions extends Omit<DocumentOptions, 'genreFromFolders' | 'lang'> {
  /** A file written by `learnTopicModel`. */
  model: string;
}

/** Streams the topic proportions of each document in files and folders, in batches. */
export async function* inferTopics(paths: string[], options: InferTopicOptions): AsyncGenerator<DocumentTopics[]> {
  checkLists({ paths });
  checkOptions(options, { model: required(PATH) });
  const { model } = loadModel<TopicFile>(options.model, TOPIC_FORMAT);
  yield* mapDocuments(topicTask, model, readDocuments(paths, { ...options, lang: model.language }), options.threads);
}
