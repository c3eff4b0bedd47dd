import { sharedArray, sharedCopy } from '../../core/arrays.js';
import { joinRows, renumberRows } from '../../core/join.js';
import type { CommonOptions } from '../../core/options.js';
import type { Rows } from '../../core/rows.js';
import { Vocabulary } from '../../core/vocabulary.js';
import type { PreparedSide } from '../../text/prepare.js';
import { segmentReader } from '../database/corpora.js';
import type { Project, Side } from '../database/project.js';
import { baseText, batchText, documentsOf, type EncodedText } from './batch-text.js';
import { cachedModel } from './cache.js';
import { type Batch, trainingPlan } from './plan.js';

const SIDE_FORMAT = { kind: 'corpus side', version: 1 };
const LAYOUT_FORMAT = { kind: 'corpus layout', version: 1 };

/** Each array has an entry for each of the `count` documents. */
export interface TrainingDocuments {
  count: number;
  /** Row ids in the table `documents`. */
  ids: Int32Array;
  /** The provenance labels, and the index of each document's label among them. */
  labels: string[];
  labelOf: Int32Array;
  /** The marked genres, and the index of each document's genre among them, or -1. */
  genres: string[];
  genreOf: Int32Array;
  isAutomatic: Uint8Array;
  isWindow: Uint8Array;
}

export interface CorpusLayout {
  documents: TrainingDocuments;
  /** From 0, and never decreasing. */
  documentOfSentence: Int32Array;
  /** Row ids in the table `segments`. */
  segmentOfSentence: Int32Array;
}

export interface TrainingCorpus extends CorpusLayout {
  source: PreparedSide;
  /** Its vocabulary also holds the words of the monolingual text. */
  target: PreparedSide;
}

/** The sentences of `text` under the ids that `idOf` gives its words. */
export const sentencesIn = (text: EncodedText, idOf: (word: string) => number): Rows =>
  renumberRows(text.sentences, Int32Array.from(new Vocabulary(text.vocabulary).words(), idOf));

/** One side of all pairs. Added text only appends to the vocabulary, so the ids of the base stay valid. */
export function corpusSide(project: Project, side: Side, options: CommonOptions = {}): Promise<PreparedSide> {
  const plan = trainingPlan(project);
  const added = plan.parallel.slice(1);
  const monolingual = side === 'target' ? plan.monolingual : [];
  if (added.length + monolingual.length === 0) return baseText(project, side, options);
  return cachedModel(project, { name: `${side}-text`, format: SIDE_FORMAT }, async () => {
    const base = await baseText(project, side, options);
    const vocabulary = new Vocabulary(base.vocabulary);
    const pieces = [base.sentences];
    // The words of automatic text come last, so that all others have the same ids with it and without.
    const isAutomatic = ({ parts }: Batch): number => +(parts[0].kind === 'automatic');
    for (const batch of [...added, ...monolingual].sort((one, other) => isAutomatic(one) - isAutomatic(other))) {
      const sentences = sentencesIn(await batchText(project, batch, side, options), (word) => vocabulary.add(word));
      if (added.includes(batch)) pieces.push(sentences);
    }
    return { preparation: base.preparation, vocabulary: vocabulary.toData(), sentences: joinRows(pieces) };
  });
}

function layOut(project: Project, batches: Batch[]): CorpusLayout {
  const documents = batches.flatMap((batch) => documentsOf(project, batch));
  const sentences = documents.reduce((sum, { segments }) => sum + segments, 0);
  const documentOfSentence = sharedArray(Int32Array, sentences);
  const segmentOfSentence = sharedArray(Int32Array, sentences);
  const readIds = segmentReader(project, 'id');
  let start = 0;
  for (const [index, { id, segments }] of documents.entries()) {
    documentOfSentence.fill(index, start, start + segments);
    segmentOfSentence.set(readIds(id), start);
    start += segments;
  }
  const labels = new Vocabulary();
  const genres = new Vocabulary();
  const labelOf = sharedCopy(Int32Array.from(documents, ({ label }) => labels.add(label)));
  const genreOf = sharedCopy(Int32Array.from(documents, ({ genre }) => (genre === null ? -1 : genres.add(genre))));
  return {
    documentOfSentence,
    segmentOfSentence,
    documents: {
      count: documents.length,
      ids: sharedCopy(Int32Array.from(documents, ({ id }) => id)),
      labels: labels.words(),
      labelOf,
      genres: genres.words(),
      genreOf,
      isAutomatic: sharedCopy(Uint8Array.from(documents, ({ part }) => +(part.kind === 'automatic'))),
      isWindow: sharedCopy(Uint8Array.from(documents, ({ isWindow }) => isWindow)),
    },
  };
}

export function corpusLayout(project: Project): Promise<CorpusLayout> {
  return cachedModel(project, { name: 'layout', format: LAYOUT_FORMAT }, async () =>
    layOut(project, trainingPlan(project).parallel),
  );
}

/** The pairs that models learn from, as word ids. With fresh caches it reads no segments. */
export async function trainingCorpus(project: Project, options: CommonOptions = {}): Promise<TrainingCorpus> {
  const source = await corpusSide(project, 'source', options);
  const target = await corpusSide(project, 'target', options);
  return { source, target, ...(await corpusLayout(project)) };
}
