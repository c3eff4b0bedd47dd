import type { CommonOptions } from '../../core/options.js';
import { vocabularySize } from '../../core/vocabulary.js';
import type { AlignedCorpus } from '../../models/phrases/linked-text.js';
import { buildPhraseIndex, PHRASE_INDEX_FORMAT, type PhraseIndexData } from '../../models/phrases/phrase-index.js';
import type { Project } from '../database/project.js';
import { cachedModel } from './cache.js';
import { trainingCorpus } from './corpus.js';
import { trainingLinks } from './links.js';

export async function alignedCorpus(project: Project, options: CommonOptions): Promise<AlignedCorpus> {
  const { source, target, documentOfSentence } = await trainingCorpus(project, options);
  return {
    source: source.sentences,
    target: target.sentences,
    links: await trainingLinks(project, options),
    sourceVocabularySize: vocabularySize(source.vocabulary),
    targetVocabularySize: vocabularySize(target.vocabulary),
    documentOfSentence,
  };
}

/** The index of all the project's pairs. */
export function phraseIndex(project: Project, options: CommonOptions = {}): Promise<PhraseIndexData> {
  return cachedModel(project, { name: 'phrase-index', format: PHRASE_INDEX_FORMAT }, async () =>
    buildPhraseIndex(await alignedCorpus(project, options), options),
  );
}
