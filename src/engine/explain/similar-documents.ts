import { sideData } from '../../backends/phrase/load-system.js';
import { highest } from '../../core/collections.js';
import { wordCosines } from '../../genre/vsm/word-space.js';
import { joinWords, SourceReader } from '../../models/source-line.js';
import type { Project } from '../../project/database/project.js';
import { corpusLayout } from '../../project/training/corpus.js';
import { documentSpaces } from '../../project/training/document-spaces.js';

export interface SimilarDocument {
  corpus: string;
  name: string;
  genre: string | null;
  /** The cosine of the two texts' weighted words. */
  similarity: number;
}

/** The training documents whose words are most like those of a source text, the closest first. */
export async function similarDocuments(project: Project, lines: string[], count: number): Promise<SimilarDocument[]> {
  const { words } = await documentSpaces(project, {});
  const reader = new SourceReader(await sideData(project, 'source', {}));
  const { ids } = (await corpusLayout(project)).documents;
  const cosines = new Float32Array(words.documentCount);
  wordCosines(words, joinWords(lines.map((line) => reader.read(line))), cosines);
  const describe = project.db.prepare<[number], Omit<SimilarDocument, 'similarity'>>(
    'SELECT c.name AS corpus, d.name, d.genre FROM documents d JOIN corpora c ON c.id = d.corpus_id WHERE d.id = ?',
  );
  return highest(cosines.length, count, (document) => cosines[document]).flatMap((document) => {
    const found = cosines[document] > 0 && describe.get(ids[document]);
    return found ? { ...found, similarity: cosines[document] } : [];
  });
}
