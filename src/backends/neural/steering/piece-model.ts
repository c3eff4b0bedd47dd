import type { CommonOptions } from '../../../core/options.js';
import { RowsBuilder } from '../../../core/rows.js';
import { estimateLanguageModel } from '../../../models/language/estimate.js';
import { FIRST_WORD, type NgramData } from '../../../models/language/ngram-data.js';
import { segmentReader } from '../../../project/database/corpora.js';
import type { Project } from '../../../project/database/project.js';
import { cachedModel } from '../../../project/training/cache.js';
import { corpusLayout } from '../../../project/training/corpus.js';
import { digestOf } from '../../../project/training/plan.js';
import { tokenizersOf } from '../model.js';
import { wordSplitter } from './words.js';

const FORMAT = { kind: 'language model of pieces', version: 1 };
const ORDER = 4;
/** Of a larger project, evenly spaced documents are read, which bounds the model's memory. */
const MOST_SENTENCES = 300_000;

/** A language model of a project's translations, over the pieces of the neural model of this pinned name. */
export function pieceLanguageModel(project: Project, model: string, options: CommonOptions): Promise<NgramData> {
  return cachedModel(project, { name: `pieces-${digestOf(model)}`, format: FORMAT }, async () => {
    const { target } = await tokenizersOf(model, options);
    const { documents, documentOfSentence } = await corpusLayout(project);
    const step = Math.ceil(documentOfSentence.length / MOST_SENTENCES);
    const [read, piecesOf] = [segmentReader(project, 'target'), wordSplitter(target)];
    const sentences = new RowsBuilder();
    for (const id of documents.ids.filter((_, at) => at % step === 0)) {
      for (const line of read(id)) {
        for (const piece of piecesOf(line)) if (!target.markers.has(piece)) sentences.push(piece);
        sentences.endRow();
      }
    }
    return estimateLanguageModel(sentences.finish(), target.vocabulary.size, { order: ORDER });
  });
}

/** The pieces that the project's translations have. */
export function piecesSeen({ orderStarts, logProbability }: NgramData): number[] {
  return Array.from({ length: orderStarts[2] - FIRST_WORD }, (_, piece) => piece).filter(
    (piece) => !Number.isNaN(logProbability[FIRST_WORD + piece]),
  );
}
