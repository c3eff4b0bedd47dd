import { InputError } from '../../core/errors.js';
import type { CorpusKind } from './corpora.js';
import type { Project } from './project.js';

export interface SelectedDocument {
  id: number;
  kind: CorpusKind;
  name: string;
  genre: string | null;
  segments: number;
}

const MOST_LISTED_LABELS = 30;

/** The documents with a provenance label, or else those of the corpus of that name. With no label, all of them. */
export function selectDocuments({ db, folder }: Project, label?: string): SelectedDocument[] {
  const where = (condition: string, ...values: string[]): SelectedDocument[] =>
    db
      .prepare<string[], SelectedDocument>(
        `SELECT id, kind, document AS name, genre, segments
         FROM document_overview WHERE ${condition} ORDER BY id`,
      )
      .all(...values);
  if (label === undefined) return where('true');
  for (const column of ['label', 'corpus']) {
    const documents = where(`${column} = ?`, label);
    if (documents.length > 0) return documents;
  }
  const known = db.prepare('SELECT label FROM document_overview UNION SELECT name FROM corpora').pluck().all();
  const list = known.slice(0, MOST_LISTED_LABELS).join(', ') + (known.length > MOST_LISTED_LABELS ? ', …' : '');
  throw new InputError(`no text has the label "${label}"; there are: ${list || 'none'}`, { file: folder });
}
