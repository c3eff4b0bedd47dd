import { checkOptions, NAME, oneOf, PATH, required, wholeNumber } from '../../core/checks.js';
import { InputError } from '../../core/errors.js';
import { saveModel } from '../../core/model-file.js';
import { silentReporter } from '../../core/options.js';
import { RowsBuilder } from '../../core/rows.js';
import { Vocabulary, vocabularySize } from '../../core/vocabulary.js';
import { readDocuments } from '../../formats/documents.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { scanTokens } from '../../text/tokenize.js';
import { learnTopics, MAX_TOPICS, type TopicOptions } from './learn.js';
import { summarizeTopics, type TopicOverview } from './summary.js';
import { shortenOverview, TOPIC_FORMAT, type TopicFile } from './topic-file.js';

export interface LearnTopicOptions extends Omit<TopicOptions, 'language'> {
  lang: string;
  /** The model file to write. */
  out: string;
  /** A file with `GENRE<TAB>ID` or `ID` for each line of the one text. */
  docs?: string;
}

/** Learns topics from the documents in files and folders, and saves the model. */
export async function learnTopicModel(paths: string[], options: LearnTopicOptions): Promise<TopicOverview> {
  checkOptions(options, {
    out: required(PATH),
    lang: required(NAME),
    topics: required(wholeNumber(1, MAX_TOPICS)),
    iterations: wholeNumber(1, 1e6),
    sampleWords: wholeNumber(1),
    sampler: oneOf(['gibbs', 'lda-topic-model']),
  });
  const { lang, out, docs, topics, reporter = silentReporter } = options;
  const vocabulary = new Vocabulary();
  const rows = new RowsBuilder();
  const ids: string[] = [];
  const files = new Set(docs === undefined ? [] : [docs]);
  for await (const batch of readDocuments(paths, options)) {
    for (const { id, text, file } of batch) {
      scanTokens(text, lang, (start, end, kind) => {
        if (kind === 'word') rows.push(vocabulary.add(text, start, end));
      });
      rows.endRow();
      // A copy, since a slice would keep the whole chunk of the file in memory.
      ids.push(structuredClone(id));
      files.add(file);
    }
  }
  await refuseOverwrite([out], [...paths, ...files]);

  const documents = rows.finish();
  const learnt = await learnTopics(documents, vocabulary.toData(), { ...options, language: lang });
  if (vocabularySize(learnt.model.terms) === 0) {
    throw new InputError('no words to learn topics from: the text is empty, or has only stop words and rare words');
  }
  const overview = summarizeTopics(learnt, documents, ids);
  if (overview.emptyDocuments > 0) {
    reporter.warn(
      `${overview.emptyDocuments} of ${ids.length} documents are empty once stop words and rare words are dropped`,
    );
  }
  const used = ids.length - overview.emptyDocuments;
  if (used < topics) {
    reporter.warn(
      `more topics (${topics}) than documents (${used}); a text file is one document unless --docs divides it`,
    );
  }
  // The vocabulary is not saved, so neither is the map from it.
  const saved: TopicFile = { model: { ...learnt.model, termOfWord: new Int32Array(0) }, overview };
  await saveModel(out, TOPIC_FORMAT, saved);
  return shortenOverview(overview);
}
