import { checkOptions } from '../../core/checks.js';
import type { CommonOptions } from '../../core/options.js';
import { counted } from '../database/add-corpus.js';
import { type Project, withProject } from '../database/project.js';
import { selectDocuments } from '../database/select.js';

export interface RemovedText {
  documents: number;
  segments: number;
}

/** `removeCorpus` on a project that is open for writing. */
function removeLabelled(project: Project, label: string, { reporter }: CommonOptions = {}): RemovedText {
  const { db } = project;
  const documents = selectDocuments(project, label);
  const removeDocument = db.prepare('DELETE FROM documents WHERE id = ?');
  db.transaction(() => {
    for (const { id } of documents) removeDocument.run(id);
    db.exec('DELETE FROM corpora WHERE NOT EXISTS (SELECT 1 FROM documents WHERE corpus_id = corpora.id)');
  })();
  const segments = documents.reduce((sum, document) => sum + document.segments, 0);
  reporter?.note(`Removed ${counted(segments, 'segment')} in ${counted(documents.length, 'document')}`);
  return { documents: documents.length, segments };
}

/** Removes the text with a provenance label, or else the corpus of that name. The next training drops its caches. */
export async function removeCorpus(folder: string, label: string, options: CommonOptions = {}): Promise<RemovedText> {
  checkOptions(options);
  return withProject(folder, { write: true }, (project) => removeLabelled(project, label, options));
}
