import { createHash, type Hash } from 'node:crypto';
import type { Statement } from 'better-sqlite3';
import type { CorpusKind } from './corpora.js';
import { BULK_PAIRS } from './migration.js';
import type { Project, Side } from './project.js';
import { type RowInserter, rowInserter } from './row-inserter.js';
import { deliveryValues, hasText, reasonToSkip, type SegmentRow } from './segment-row.js';

/** The size of the windows that stand in for documents in text that has no marks. */
export const WINDOW_LINES = 25;
/** A longer document is too mixed to have one genre or topic, and is cut into windows. */
export const MAX_DOCUMENT_LINES = 500;
const LONG_DOCUMENT_WINDOW_LINES = 100;

export interface CorpusHeader {
  name: string;
  kind: CorpusKind;
  label?: string;
  /** It comes from a translation tool, so people have confirmed its pairs, however many they are. */
  isMemory?: boolean;
  /** The last segment before the import, if that has brought other corpora already. */
  importedAfter?: number;
}

interface OpenDocument {
  id: number;
  segments: number;
  skipped: number;
}

export interface WrittenCorpus {
  id: number;
  contentHash: string;
  documents: number;
  /** Of the documents, those that are windows of unmarked lines. */
  windows: number;
  /** Marked documents that were long enough to be cut up. */
  cutDocuments: number;
  segments: number;
  skipped: number;
}

export const lastSegmentId = ({ db }: Project): number =>
  db.prepare('SELECT coalesce(max(id), 0) FROM segments').pluck().get() as number;

/** Writes one corpus, within the caller's transaction. */
export class CorpusWriter {
  private readonly id: number;
  private readonly hash: Hash = createHash('sha256');
  private readonly marked: Map<string, OpenDocument> = new Map();
  private readonly windows: OpenDocument[] = [];
  private readonly insertDocument: Statement;
  private readonly insertSegments: RowInserter;
  private readonly insertAlignments: RowInserter;
  private readonly insertDeliveries: RowInserter;
  private readonly importedAfter: number;
  private readonly languages: Record<Side, string>;
  private readonly isTokenized: boolean;
  private previous?: { row: SegmentRow; document: OpenDocument };
  private isAligned = false;
  private lastSegment: number;

  constructor(
    private readonly project: Project,
    private readonly header: CorpusHeader,
  ) {
    const { db } = project;
    const addCorpus = db.prepare('INSERT INTO corpora (name, label, kind) VALUES (?, ?, ?)');
    this.id = Number(addCorpus.run(header.name, header.label, header.kind).lastInsertRowid);
    this.insertDocument = db.prepare('INSERT INTO documents (corpus_id, name, genre, is_window) VALUES (?, ?, ?, ?)');
    this.insertSegments = rowInserter(db, 'INSERT INTO segments', 6);
    this.insertAlignments = rowInserter(db, 'INSERT INTO supplied_alignments', 4);
    this.insertDeliveries = rowInserter(db, 'INSERT INTO deliveries', 5);
    this.lastSegment = lastSegmentId(project);
    this.importedAfter = header.importedAfter ?? this.lastSegment;
    this.languages = project.languages;
    this.isTokenized = project.tokenized;
  }

  add(rows: SegmentRow[]): void {
    let content = '';
    const segments: unknown[] = [];
    const alignments: unknown[] = [];
    const deliveries: unknown[] = [];
    for (const row of rows) {
      const { source, target, alignment } = row;
      content += `${source}\0${target}\n`;
      const document = this.documentOf(row);
      const fault = this.faultOf(row);
      document[fault === null ? 'segments' : 'skipped']++;
      segments.push(++this.lastSegment, document.id, row.line, source, target, fault);
      const delivery = deliveryValues(row);
      if (delivery) deliveries.push(this.lastSegment, ...delivery);
      if (alignment === undefined) continue;
      alignments.push(this.lastSegment, alignment.links, alignment.sourceTokens, alignment.targetTokens);
      this.isAligned = true;
    }
    this.insertSegments(segments);
    this.insertAlignments(alignments);
    this.insertDeliveries(deliveries);
    this.hash.update(content);
  }

  /** Leaves `content_hash` unset, for the caller to compare first. */
  finish(): WrittenCorpus {
    const { db } = this.project;
    const documents = [...this.marked.values(), ...this.windows];
    const setCounts = db.prepare('UPDATE documents SET segments = ?, skipped = ? WHERE id = ?');
    const total = { segments: 0, skipped: 0, cutDocuments: 0 };
    for (const { id, segments, skipped } of documents) {
      total.segments += segments;
      total.skipped += skipped;
      if (segments + skipped <= MAX_DOCUMENT_LINES) setCounts.run(segments, skipped, id);
      else {
        this.cutIntoWindows(id);
        total.cutDocuments++;
      }
    }
    db.prepare('UPDATE corpora SET aligned = ?, revision = 0 WHERE id = ?').run(+this.isAligned, this.id);
    if (this.header.kind === 'human') {
      const origin = this.header.isMemory || total.segments < BULK_PAIRS ? 'confirmed' : 'bulk';
      db.prepare('INSERT INTO memories VALUES (?, ?, ?)').run(this.id, origin, this.importedAfter);
    }
    const contentHash = this.hash.digest('hex');
    return { id: this.id, contentHash, documents: documents.length, windows: this.windows.length, ...total };
  }

  private documentOf(row: SegmentRow): OpenDocument {
    const { previous } = this;
    if (previous && previous.row.document === row.document && previous.row.genre === row.genre) {
      const { segments, skipped } = previous.document;
      if (row.document !== undefined || segments + skipped < WINDOW_LINES) return previous.document;
    }
    const key = `${row.genre ?? ''}\t${row.document}`;
    const isWindow = row.document === undefined;
    let document = isWindow ? undefined : this.marked.get(key);
    if (!document) {
      const name = row.document ?? `${this.header.name}:${row.line}`;
      const id = Number(this.insertDocument.run(this.id, name, row.genre, +isWindow).lastInsertRowid);
      document = { id, segments: 0, skipped: 0 };
      if (isWindow) this.windows.push(document);
      else this.marked.set(key, document);
    }
    this.previous = { row, document };
    return document;
  }

  private faultOf(row: SegmentRow): 'empty' | 'long' | null {
    if (this.header.kind !== 'monolingual') return reasonToSkip(row, this.languages, this.isTokenized);
    // The language model takes lines of any length.
    return hasText(row.target) ? null : 'empty';
  }

  private cutIntoWindows(documentId: number): void {
    const { db } = this.project;
    const ids = db.prepare('SELECT id FROM segments WHERE document_id = ? ORDER BY id').pluck().all(documentId);
    const addPart = db.prepare(
      'INSERT INTO documents (corpus_id, name, genre, part) SELECT corpus_id, name, genre, ? FROM documents WHERE id = ?',
    );
    const move = db.prepare('UPDATE segments SET document_id = ? WHERE id BETWEEN ? AND ? AND document_id = ?');
    const count = db.prepare(
      `UPDATE documents SET is_window = 1, (segments, skipped) =
       (SELECT count(*) - count(skipped), count(skipped) FROM segments WHERE document_id = documents.id) WHERE id = ?`,
    );
    const parts = Math.round(ids.length / LONG_DOCUMENT_WINDOW_LINES);
    const startOf = (part: number): number => Math.floor((part * ids.length) / parts);
    for (let part = 1; part < parts; part++) {
      const partId = addPart.run(part + 1, documentId).lastInsertRowid;
      move.run(partId, ids[startOf(part)], ids[startOf(part + 1) - 1], documentId);
      count.run(partId);
    }
    count.run(documentId);
  }
}
