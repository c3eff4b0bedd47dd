import { InputError } from '../../../core/errors.js';
import type { CommonOptions } from '../../../core/options.js';
import { segmentReader } from '../../../project/database/corpora.js';
import type { Project } from '../../../project/database/project.js';
import { documentsLike } from '../../../project/selection/documents-like.js';
import { corpusLayout } from '../../../project/training/corpus.js';
import type { TextPair, UnitEncoder } from './encode.js';

/** The sample is judged in stretches of this many lines, so that each of its subjects finds its own documents. */
const STRETCH_LINES = 20;

/** The pairs of a project's training documents, or of those most like some source lines, a document at a time. */
export async function* projectPairs(
  project: Project,
  like: { file: string; lines: string[] } | undefined,
  options: CommonOptions,
): AsyncGenerator<TextPair[]> {
  const lines = like?.lines.filter((line) => line.trim() !== '') ?? [];
  if (like && lines.length === 0) throw new InputError('there is no text to compare with', { file: like.file });
  const stretches = Array.from({ length: Math.ceil(lines.length / STRETCH_LINES) }, (_, at) => ({
    source: lines.slice(at * STRETCH_LINES, (at + 1) * STRETCH_LINES),
    target: [],
  }));
  const chosen = like && (await documentsLike(project, stretches, options));
  const [readSource, readTarget] = [segmentReader(project, 'source'), segmentReader(project, 'target')];
  for (const [document, id] of (await corpusLayout(project)).documents.ids.entries()) {
    if (chosen && !chosen.has(document)) continue;
    const targets = readTarget(id);
    yield readSource(id).map((source, at) => ({ source, target: targets[at] }));
  }
}

/** How often each of a model's pieces occurs in all of a project's target text, which ranks those that a domain lacks. */
export async function backgroundCounts(project: Project, encoder: UnitEncoder): Promise<Int32Array> {
  const counts = new Int32Array(encoder.vocabulary.size);
  const readTarget = segmentReader(project, 'target');
  for (const id of (await corpusLayout(project)).documents.ids) {
    const pieces: number[] = [];
    for (const line of readTarget(id)) encoder.encode(line, pieces);
    for (const piece of pieces) counts[piece]++;
  }
  return counts;
}
