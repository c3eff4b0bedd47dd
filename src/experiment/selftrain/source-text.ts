import { createHash, hash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import Database from 'better-sqlite3';
import { InputError } from '../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { readDocuments } from '../../formats/documents.js';
import { openInput } from '../../formats/input.js';
import { type MarkedLines, readMarkedLines } from '../../formats/marks.js';
import { type Passage, shardPassages, WINDOW_NOTE } from '../../formats/passages.js';
import type { Connection } from '../../project/database/database.js';
import type { Project } from '../../project/database/project.js';
import { duplicateKey, FAULTS, type Fault, faultOfLine } from './filter.js';

export interface SourceOptions extends CommonOptions {
  /** A file with the document of each line of the one text. */
  docs?: string;
}

async function* markedLinesOf(path: string, lang: string, options: SourceOptions): AsyncGenerator<MarkedLines> {
  if (options.docs !== undefined) return yield* readMarkedLines(path, options);
  const found = path === '-' ? undefined : await stat(path).catch(() => undefined);
  if (!found?.isDirectory()) {
    const input = await openInput(path, options);
    if (input.format === 'text') {
      for await (const lines of input.lines) yield { lines };
      return;
    }
    if (found?.isFile() !== true && (found || path === '-')) {
      throw new InputError('a pipe must hold plain lines; give this text as a file', { file: path });
    }
  }
  for await (const documents of readDocuments([path], { ...options, lang })) {
    for (const { id, genre, text } of documents) {
      const lines = text.split('\n');
      yield { lines, marks: lines.map(() => ({ id, genre })) };
    }
  }
}

/**
 * The lines that are worth translating, in a scratch file. So the input is read once, even from a pipe, a fault in
 * it shows before any long work, and finding duplicates takes no memory.
 */
export class SourceText {
  readonly dropped = Object.fromEntries(FAULTS.map((fault) => [fault, 0])) as Record<Fault, number>;
  /** Those with any text, and of those the ones that are left. */
  lines = 0;
  kept = 0;
  /** Of the kept lines and their documents. */
  digest = '';
  private readonly db: Connection;

  constructor(private readonly file: string) {
    rmSync(file, { force: true });
    this.db = new Database(file);
    this.db.exec(`PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
      CREATE TABLE seen (key INTEGER PRIMARY KEY, fault TEXT);
      CREATE TABLE passages (end INTEGER PRIMARY KEY, passage TEXT)`);
  }

  /** Dev lines are left out, or dev scores would promise more than new text can gain. */
  async read(project: Project, paths: string[], devLines: string[], options: SourceOptions): Promise<void> {
    const { db } = this;
    const { reporter = silentReporter } = options;
    const language = project.languages.source;
    const remember = db.prepare('INSERT OR IGNORE INTO seen VALUES (?, ?)');
    const recall = db.prepare<[bigint], Fault>('SELECT fault FROM seen WHERE key = ?').pluck();
    const store = db.prepare('INSERT INTO passages VALUES (?, ?)');
    const keyOf = (line: string): bigint => hash('sha1', duplicateKey(line), 'buffer').readBigInt64LE();
    const isUsable = (line: string): boolean => {
      if (line.trim() === '') return false;
      this.lines++;
      let fault = faultOfLine(line, language);
      if (!fault && remember.run(keyOf(line), 'duplicate').changes === 0) fault = recall.get(keyOf(line));
      if (fault) this.dropped[fault]++;
      return !fault;
    };

    db.exec('BEGIN');
    const humanLines = project.db.prepare<[], string>(
      `SELECT source FROM segments WHERE document_id IN
       (SELECT d.id FROM documents d JOIN corpora c ON c.id = corpus_id WHERE kind IN ('human', 'dev'))`,
    );
    for (const lines of [devLines, humanLines.pluck().iterate()]) {
      for (const line of lines) remember.run(keyOf(line), 'known');
    }
    const digest = createHash('sha256');
    const stage = reporter.stage('Reading lines');
    let windows = 0;
    for (const path of paths) {
      for await (const shard of shardPassages(markedLinesOf(path, language, options))) {
        for (const passage of shard) {
          stage.advance(passage.lines.length);
          const lines = passage.lines.filter(isUsable);
          const mark = passage.mark ?? { id: `${basename(path)}:window-${++windows}` };
          if (lines.length === 0) continue;
          const text = JSON.stringify({ lines, mark });
          this.kept += lines.length;
          store.run(this.kept, text);
          digest.update(text);
        }
      }
    }
    db.exec('COMMIT');
    stage.done();
    if (windows > 1) reporter.note(WINDOW_NOTE);
    this.digest = digest.digest('hex');
  }

  /** The kept lines from line `start` on, which counts from 0. */
  *from(start: number): Generator<MarkedLines> {
    const next = this.db.prepare<[number], { end: number; passage: string }>(
      'SELECT end, passage FROM passages WHERE end > ? ORDER BY end LIMIT 1',
    );
    for (let at = start, row = next.get(at); row; at = row.end, row = next.get(at)) {
      const passage: Required<Passage> = JSON.parse(row.passage);
      const lines = passage.lines.slice(at - row.end);
      yield { lines, marks: lines.map(() => passage.mark) };
    }
  }

  close(): void {
    this.db.close();
    rmSync(this.file, { force: true });
  }
}
