import { joinRows } from '../../core/join.js';
import type { CommonOptions } from '../../core/options.js';
import type { Rows } from '../../core/rows.js';
import { Vocabulary, vocabularySize } from '../../core/vocabulary.js';
import { estimateLanguageModel } from '../../models/language/estimate.js';
import type { NgramData } from '../../models/language/ngram-data.js';
import type { Project } from '../database/project.js';
import { batchText } from './batch-text.js';
import { cachedModel } from './cache.js';
import { corpusSide, sentencesIn } from './corpus.js';
import { type Batch, trainingPlan } from './plan.js';

export const LANGUAGE_MODEL_FORMAT = { kind: 'language model', version: 1 };

async function targetSentences(project: Project, batches: Batch[], options: CommonOptions): Promise<Rows[]> {
  const vocabulary = new Vocabulary((await corpusSide(project, 'target', options)).vocabulary);
  const pieces: Rows[] = [];
  for (const batch of batches) {
    const text = await batchText(project, batch, 'target', options);
    pieces.push(batch.isBase ? text.sentences : sentencesIn(text, (word) => vocabulary.idOf(word)));
  }
  return pieces;
}

/** The model of the target side and the monolingual text, over the target vocabulary of `trainingCorpus`. */
export function backgroundLanguageModel(project: Project, options: CommonOptions = {}): Promise<NgramData> {
  return cachedModel(project, { name: 'language-model', format: LANGUAGE_MODEL_FORMAT }, async () => {
    const { parallel, monolingual, training } = trainingPlan(project);
    const sentences = joinRows(await targetSentences(project, [...parallel, ...monolingual], options));
    const { vocabulary } = await corpusSide(project, 'target', options);
    const { threads, reporter } = options;
    const { order } = training.settings;
    return estimateLanguageModel(sentences, vocabularySize(vocabulary), { order, threads, reporter });
  });
}
