import { SIGNAL_NAMES, type SignalName } from '../../genre/signals/names.js';
import type { Project, Side } from './project.js';

const TOPIC_PRECISION = 1e5;

/** What is known of one document. Whatever is absent stays as it was stored. */
export interface DocumentFindings {
  signals?: { tokens: number; counts: Record<SignalName, number | null> };
  topics?: ArrayLike<number>;
  tag?: { genre: string; confidence: number };
}

/** Stores findings about documents of the project, by their row ids. */
export function saveDocumentFindings(
  { db }: Project,
  side: Side,
  findings: Iterable<DocumentFindings & { documentId: number }>,
): void {
  const saveSignals = db.prepare('REPLACE INTO signals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
  const saveTopics = db.prepare('REPLACE INTO topics VALUES (?, ?, ?)');
  const saveGenre = db.prepare('REPLACE INTO genres VALUES (?, ?, ?)');
  const rounded = (share: number): number => Math.round(share * TOPIC_PRECISION) / TOPIC_PRECISION;
  db.transaction(() => {
    for (const { documentId, signals, topics, tag } of findings) {
      if (signals) {
        saveSignals.run(documentId, side, signals.tokens, ...SIGNAL_NAMES.map((name) => signals.counts[name]));
      }
      if (topics) saveTopics.run(documentId, side, JSON.stringify(Array.from(topics, rounded)));
      if (tag) saveGenre.run(documentId, tag.genre, tag.confidence);
    }
  })();
}

/** A document that was read from a file and is not part of the project's parallel text. */
export interface AnalysedDocument extends DocumentFindings {
  id: string;
  file: string;
  /** As marked in the input. */
  genre?: string;
}

/** Stores findings about outside documents. The same file and id name the same document on every call. */
export function saveAnalysedDocuments(project: Project, documents: AnalysedDocument[]): void {
  const { db } = project;
  const findCorpus = db
    .prepare<[string], number>("SELECT id FROM corpora WHERE kind = 'analysed' AND name = ?")
    .pluck();
  const addCorpus = db.prepare("INSERT INTO corpora (name, kind) VALUES (?, 'analysed')");
  const findDocument = db
    .prepare<unknown[], number>('SELECT id FROM documents WHERE corpus_id = ? AND name = ? AND genre IS ?')
    .pluck();
  const addDocument = db.prepare('INSERT INTO documents (corpus_id, name, genre) VALUES (?, ?, ?)');
  const rowIdOf = ({ id, file, genre }: AnalysedDocument): number => {
    const key = [findCorpus.get(file) ?? addCorpus.run(file).lastInsertRowid, id, genre ?? null];
    return findDocument.get(...key) ?? Number(addDocument.run(...key).lastInsertRowid);
  };
  db.transaction(() => {
    const findings = documents.map((document) => ({ ...document, documentId: rowIdOf(document) }));
    saveDocumentFindings(project, 'source', findings);
  })();
}

/** Names each topic of one side by its most likely words. */
export function saveTopicWords({ db }: Project, side: Side, topics: string[][]): void {
  const insert = db.prepare('REPLACE INTO topic_words VALUES (?, ?, ?)');
  for (const [topic, words] of topics.entries()) insert.run(side, topic, words.join(' '));
}
