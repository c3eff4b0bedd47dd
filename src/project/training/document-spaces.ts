import { sharedArray, sharedCopy } from '../../core/arrays.js';
import type { CommonOptions } from '../../core/options.js';
import type { Rows } from '../../core/rows.js';
import { vocabularySize } from '../../core/vocabulary.js';
import { genreSpace, meanRates } from '../../genre/vsm/spaces.js';
import { type AffinityData, rootsByAxis } from '../../genre/vsm/training-spaces.js';
import { buildWordSpace } from '../../genre/vsm/word-space.js';
import type { Project } from '../database/project.js';
import { cachedModel } from './cache.js';
import { type TrainingCorpus, trainingCorpus } from './corpus.js';
import { documentFeatures } from './document-features.js';

const AFFINITY_FORMAT = { kind: 'document spaces', version: 2 };

/** The source words with a row for each document. */
function sourceByDocument({ source, documents, documentOfSentence }: TrainingCorpus): Rows {
  const starts = sharedArray(Int32Array, documents.count + 1);
  documentOfSentence.forEach((document, sentence) => {
    starts[document + 1] = source.sentences.starts[sentence + 1];
  });
  return { values: source.sentences.values, starts };
}

/** The training documents in the spaces where each new document is compared with them. */
export function documentSpaces(project: Project, options: CommonOptions): Promise<AffinityData> {
  return cachedModel(project, { name: 'document-spaces', format: AFFINITY_FORMAT }, async () => {
    const corpus = await trainingCorpus(project, options);
    const { topicModel, topics, signals } = await documentFeatures(project, 'source', options);
    const documents = sourceByDocument(corpus);
    return {
      language: project.languages.source,
      topicModel,
      topicRoots: rootsByAxis({ vectors: topics, dimensions: topicModel.topics }),
      genreRoots: rootsByAxis(genreSpace(signals)),
      meanRates: meanRates(signals),
      words: buildWordSpace(documents, vocabularySize(corpus.source.vocabulary)),
      documentWords: sharedCopy(documents.starts.subarray(1).map((end, document) => end - documents.starts[document])),
    };
  });
}
