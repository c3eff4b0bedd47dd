import { isDeepStrictEqual } from 'node:util';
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

/**
 * The documents with a provenance label, or else those of the corpus of that name; `label:NAME` and `corpus:NAME` say
 * which is meant. With no label, all of them. `strict` refuses a name whose two readings differ.
 */
export function selectDocuments({ db, folder }: Project, label?: string, { strict = false } = {}): SelectedDocument[] {
  const where = (condition: string, ...values: string[]): SelectedDocument[] =>
    db
      .prepare<string[], SelectedDocument>(
        `SELECT id, kind, document AS name, genre, segments
         FROM document_overview WHERE ${condition} ORDER BY id`,
      )
      .all(...values);
  if (label === undefined) return where('true');
  const [labelled, named] = [where('label = ?', label), where('corpus = ?', label)];
  if (strict && labelled.length > 0 && named.length > 0 && !isDeepStrictEqual(labelled, named)) {
    const advice = `write "corpus:${label}" or "label:${label}"`;
    throw new InputError(`"${label}" names a corpus, and is also a label that covers other text; ${advice}`, {
      file: folder,
    });
  }
  const qualified = where("? IN ('label:' || label, 'corpus:' || corpus)", label);
  const documents = [labelled, named, qualified].find(({ length }) => length > 0);
  if (documents) return documents;
  const known = db.prepare('SELECT label FROM document_overview UNION SELECT name FROM corpora').pluck().all();
  const list = known.slice(0, MOST_LISTED_LABELS).join(', ') + (known.length > MOST_LISTED_LABELS ? ', …' : '');
  throw new InputError(`no text has the label "${label}"; there are: ${list || 'none'}`, { file: folder });
}
