import type { AnalysedDocument } from '../database/document-features.js';

/** Numbers the ids that a file repeats, as `7`, `7 (2)`, so that no document is stored over another. */
export function distinctIds(): (document: AnalysedDocument) => AnalysedDocument {
  const counts = new Map<string, number>();
  return function distinct(document: AnalysedDocument): AnalysedDocument {
    const key = JSON.stringify([document.file, document.genre, document.id]);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count === 1 ? document : distinct({ ...document, id: `${document.id} (${count})` });
  };
}
