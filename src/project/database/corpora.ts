import type { Project, Side } from './project.js';

/** `dev` text is kept out of training. `analysed` documents have findings but no text. */
export type CorpusKind = 'human' | 'dictionary' | 'automatic' | 'monolingual' | 'dev' | 'analysed';

export interface StoredDocument {
  id: number;
  name: string;
  /** Its provenance: the label of its corpus, else its marked genre, else the name of its corpus. */
  label: string;
  genre: string | null;
  isWindow: 0 | 1;
  /** Those that are not skipped. */
  segments: number;
}

/** The documents of a corpus that have text to learn from: its held-out ones, or the others. */
export function trainingDocuments({ db }: Project, corpusId: number, heldOut: boolean): StoredDocument[] {
  return db
    .prepare<number[], StoredDocument>(
      `SELECT id, document AS name, label, genre, is_window AS isWindow, segments FROM document_overview
       WHERE corpus_id = ? AND (kind = 'dev') = ? AND segments > 0 ORDER BY id`,
    )
    .all(corpusId, +heldOut);
}

/**
 * Reads one column of a document's unskipped segments. Going document by document keeps memory flat and leaves the
 * connection free in between.
 */
export function segmentReader(project: Project, column: Side): (documentId: number) => string[];
export function segmentReader(project: Project, column: 'id'): (documentId: number) => number[];
export function segmentReader({ db }: Project, column: Side | 'id'): (documentId: number) => unknown[] {
  const select = db.prepare(`SELECT ${column} FROM segments WHERE document_id = ? AND skipped IS NULL ORDER BY id`);
  select.pluck();
  return (documentId) => select.all(documentId);
}

export interface SuppliedAlignment {
  links: string | null;
  sourceTokens: string | null;
  targetTokens: string | null;
}

/** Reads what came with each of a document's unskipped segments. */
export function suppliedAlignmentReader({ db }: Project): (documentId: number) => SuppliedAlignment[] {
  const select = db.prepare<[number], SuppliedAlignment>(
    `SELECT links, source_tokens AS sourceTokens, target_tokens AS targetTokens
     FROM segments LEFT JOIN supplied_alignments ON segment_id = id
     WHERE document_id = ? AND skipped IS NULL ORDER BY id`,
  );
  return (documentId) => select.all(documentId);
}
