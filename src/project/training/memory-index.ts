import type { CommonOptions } from '../../core/options.js';
import { flatten } from '../../formats/spacing.js';
import { sourceKey } from '../../models/memory/source-keys.js';
import { indexedRows } from '../../models/phrases/linked-text.js';
import type { Project } from '../database/project.js';
import { cachedModel } from './cache.js';
import { trainingCorpus } from './corpus.js';
import { trainedCorpora } from './plan.js';

const MEMORY_INDEX_FORMAT = { kind: 'memory index', version: 1 };

/** The ways from a source text, and from a sentence of the phrase index, to rows of the table `segments`. */
export interface MemoryIndex {
  /** Ascending `sourceKey`s. */
  keys: Float64Array;
  segmentOfSentence: Int32Array;
}

function sourceKeys(project: Project): Float64Array {
  const select = project.db.prepare<[number], [number, string]>(
    `SELECT s.id, source FROM memories m JOIN documents d USING (corpus_id) JOIN segments s ON s.document_id = d.id
     WHERE corpus_id = ?`,
  );
  const keys: number[] = [];
  for (const corpus of trainedCorpora(project))
    for (const [id, source] of select.raw().iterate(corpus)) keys.push(sourceKey(flatten(source), id));
  return Float64Array.from(keys).sort();
}

export function memoryIndex(project: Project, options: CommonOptions = {}): Promise<MemoryIndex> {
  return cachedModel(project, { name: 'memory-index', format: MEMORY_INDEX_FORMAT }, async () => {
    const { source, target, segmentOfSentence } = await trainingCorpus(project, options);
    const rows = indexedRows(source.sentences, target.sentences);
    return { keys: sourceKeys(project), segmentOfSentence: rows.map((row) => segmentOfSentence[row]) };
  });
}
