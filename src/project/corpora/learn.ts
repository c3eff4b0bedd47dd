import { setTimeout } from 'node:timers/promises';
import { errorCode } from '../../core/errors.js';
import { flatten } from '../../formats/spacing.js';
import { unusedName } from '../database/add-corpus.js';
import { MAX_DOCUMENT_LINES, WINDOW_LINES } from '../database/corpus-writer.js';
import type { Project } from '../database/project.js';
import { deliveryValues, reasonToSkip } from '../database/segment-row.js';

export interface PairToLearn {
  source: string;
  target: string;
  /** Segments of the document with this id follow the pair most closely. */
  document?: string;
  /** As gettext's `msgctxt`. */
  context?: string;
}

const LABEL = 'learnt';
const RETRY_MS = 50;
/** Longer than a large import or the last step of a training holds the database. */
const PATIENCE_MS = 600_000;

/** The corpus that takes learnt pairs until the next training. */
function learningCorpus(project: Project): number {
  const { db } = project;
  const open = db.prepare<[], number>("SELECT corpus_id FROM memories WHERE origin = 'learning'").pluck().get();
  if (open !== undefined) return open;
  const add = db.prepare("INSERT INTO corpora (name, label, kind) VALUES (?, ?, 'human')");
  const id = Number(add.run(unusedName(project, LABEL), LABEL).lastInsertRowid);
  db.prepare("INSERT INTO memories VALUES (?, 'learning', 0)").run(id);
  return id;
}

/** The last part or window of a document, or a new one if that is full. */
function documentWithRoom({ db }: Project, corpus: number, document: string | undefined): number {
  const [name, isWindow] = [document ?? LABEL, +(document === undefined)];
  const last = db
    .prepare<unknown[], { id: number; part: number; lines: number }>(
      `SELECT id, part, segments + skipped AS lines FROM documents
       WHERE corpus_id = ? AND name = ? AND is_window = ? ORDER BY id DESC`,
    )
    .get(corpus, name, isWindow);
  if (last && last.lines < (isWindow ? WINDOW_LINES : MAX_DOCUMENT_LINES)) return last.id;
  const add = db.prepare('INSERT INTO documents (corpus_id, name, is_window, part) VALUES (?, ?, ?, ?)');
  return Number(add.run(corpus, name, isWindow, last && !isWindow ? last.part + 1 : 1).lastInsertRowid);
}

function insertPairs(project: Project, pairs: PairToLearn[]): number[] {
  const { db, languages, tokenized } = project;
  const corpus = learningCorpus(project);
  const addSegment = db.prepare('INSERT INTO segments VALUES (NULL, ?, ?, ?, ?, ?)');
  const count = db.prepare('UPDATE documents SET segments = segments + ?, skipped = skipped + ? WHERE id = ?');
  return pairs.map(({ source, target, document, context }, at) => {
    const delivered = { source: [source], target: [target], context };
    const row = { source: flatten(source), target: flatten(target), line: at + 1, delivered };
    const [documentId, fault] = [documentWithRoom(project, corpus, document), reasonToSkip(row, languages, tokenized)];
    const id = Number(addSegment.run(documentId, row.line, row.source, row.target, fault).lastInsertRowid);
    count.run(+(fault === null), +(fault !== null), documentId);
    const delivery = deliveryValues(row);
    if (delivery) db.prepare('INSERT INTO deliveries VALUES (?, ?, ?, ?, ?)').run(id, ...delivery);
    return id;
  });
}

/**
 * Stores all of the pairs or none, and tells `onStored` their ids as soon as they are on the disk. It needs no write
 * lock, since a training leaves the learning corpus alone. While another program writes it waits without blocking the thread.
 */
export async function storeLearntPairs(
  project: Project,
  pairs: PairToLearn[],
  onStored: (ids: number[]) => void,
): Promise<void> {
  const { db } = project;
  const timeout = db.pragma('busy_timeout', { simple: true });
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(RETRY_MS)) {
    try {
      db.pragma('busy_timeout = 0');
      project.allowLearning();
      return onStored(db.transaction(insertPairs).immediate(project, pairs));
    } catch (error) {
      if (!errorCode(error)?.startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error;
    } finally {
      db.pragma(`busy_timeout = ${timeout}`);
    }
  }
}

/** Ends the learning corpus, so that a training can take it in. Later pairs start another. */
export function closeLearningCorpus({ db }: Project): void {
  db.exec("UPDATE memories SET origin = 'learnt' WHERE origin = 'learning'");
}
