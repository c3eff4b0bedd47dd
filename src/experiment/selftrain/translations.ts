import { rmSync } from 'node:fs';
import Database from 'better-sqlite3';
import type { Candidate, TranslationDetails } from '../../backends/backend.js';
import { errorCode } from '../../core/errors.js';
import { type CommonOptions, type QueueOptions, silentReporter } from '../../core/options.js';
import { type LineTranslation, type TranslatedPassage, withEngine } from '../../engine/engine.js';
import type { System } from '../../engine/system.js';
import type { PairToImport } from '../../project/corpora/import-pairs.js';
import type { Connection } from '../../project/database/database.js';
import { type Fault, faultOfTranslation } from './filter.js';
import type { SourceText } from './source-text.js';

const PAGE_SIZE = 1000;

/** The best pairs, down to a certain one. */
export interface Amount {
  pairs: number;
  /** Source tokens. */
  words: number;
  /** Of the last pair. */
  score: number;
  line: number;
}

/**
 * The model's score for each target word. The decoder's own score will not do: it comes from weights that differ
 * from one document to the next. These are the weights that all documents share.
 */
function normalisedScore({ features }: Candidate, { targetTokens }: TranslationDetails, shared: Float64Array): number {
  return features.reduce((sum, value, at) => sum + value * shared[at], 0) / targetTokens.length;
}

type Judgement = Fault | ({ score: number; words: number } & Pick<PairToImport, 'alignment'>);

/** The phrase decoder brings its own word links. The pairs of a neural model are aligned as any added text is. */
function judge(source: string, translation: LineTranslation, { backend }: System): Judgement {
  const { text, confidence, candidates = [], details } = translation;
  if (backend.kind !== 'phrase')
    return text === source ? 'faulty' : { score: confidence, words: source.split(' ').length };
  // A draft that the rules replaced has no details.
  if (!details) return 'faulty';
  const tokens = { source: details.sourceTokens, target: details.targetTokens };
  const score = normalisedScore(candidates[0], details, backend.system.parameters);
  return (
    faultOfTranslation(details) ?? { score, words: tokens.source.length, alignment: { tokens, links: details.links } }
  );
}

function isIntact(file: string): boolean {
  const db = new Database(file);
  try {
    return db.pragma('quick_check', { simple: true }) === 'ok';
  } catch (error) {
    if (/^SQLITE_(?:NOTADB|CORRUPT)/.test(errorCode(error) ?? '')) return false;
    throw error;
  } finally {
    db.close();
  }
}

/** One system's translations of one text, in a file that grows a shard at a time and outlives a kill. */
export class Translations {
  private readonly db: Connection;

  constructor(file: string) {
    if (!isIntact(file)) for (const ending of ['', '-wal', '-shm']) rmSync(file + ending, { force: true });
    this.db = new Database(file);
    this.db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      CREATE TABLE IF NOT EXISTS lines (line INTEGER PRIMARY KEY, fault TEXT, score REAL, words INTEGER, pair TEXT)`);
  }

  get lines(): number {
    return this.db.prepare<[], number>('SELECT coalesce(max(line), 0) FROM lines').pluck().get() as number;
  }

  /** Translates what is left. A shard's start does not depend on what came before, so the cuts fall as they did. */
  async complete(
    text: SourceText,
    load: () => Promise<System>,
    { threads, queue, reporter = silentReporter }: CommonOptions & QueueOptions,
  ): Promise<void> {
    const done = this.lines;
    if (done > 0) reporter.note(`Resuming: ${done} of ${text.kept} lines were translated before`);
    if (done === text.kept) return;
    const system = await load();
    const insert = this.db.prepare('INSERT INTO lines VALUES (NULL, ?, ?, ?, ?)');
    const store = this.db.transaction((passages: TranslatedPassage[]) => {
      for (const { lines, mark, translations } of passages) {
        for (const [at, translation] of translations.entries()) {
          const judged = judge(lines[at], translation, system);
          if (typeof judged === 'string') {
            insert.run(judged, null, null, null);
            continue;
          }
          const { score, words, alignment } = judged;
          const pair: PairToImport = {
            source: lines[at],
            target: translation.text,
            document: mark?.id,
            genre: mark?.genre,
            alignment,
          };
          insert.run(null, score, words, JSON.stringify(pair));
        }
      }
    });
    const withTotal = { ...reporter, stage: (label: string) => reporter.stage(label, text.kept - done) };
    const request = { nBest: 1, details: true, threads, queue, reporter: withTotal };
    await withEngine(system, async (engine) => {
      for await (const passages of engine.translate(text.from(done), request)) store(passages);
    });
  }

  faults(): { fault: Fault; lines: number }[] {
    return this.db
      .prepare<[], { fault: Fault; lines: number }>(
        'SELECT fault, count(*) AS lines FROM lines WHERE fault IS NOT NULL GROUP BY fault',
      )
      .all();
  }

  /** The source words of all usable pairs. */
  get words(): number {
    return this.db.prepare<[], number>('SELECT total(words) FROM lines').pluck().get() as number;
  }

  /** For each limit, the fewest of the best pairs that reach it, or all. Smallest first, and none twice. */
  amounts(limits: number[]): Amount[] {
    const ranked = this.db.prepare<[], Omit<Amount, 'pairs'>>(
      'SELECT line, score, words FROM lines WHERE fault IS NULL ORDER BY score DESC, line',
    );
    const total = this.words;
    let left = limits.map((limit) => Math.min(limit, total));
    const amounts: Amount[] = [];
    let [pairs, words] = [0, 0];
    for (const row of ranked.iterate()) {
      pairs++;
      words += row.words;
      if (left.every((limit) => limit > words)) continue;
      amounts.push({ ...row, pairs, words });
      left = left.filter((limit) => limit > words);
      if (left.length === 0) break;
    }
    return amounts;
  }

  /** In the order of the text, so that documents stay whole. */
  *pairsOf({ score, line }: Amount): Generator<PairToImport[]> {
    const page = this.db.prepare<{ after: number; score: number; line: number }, { line: number; pair: string }>(
      `SELECT line, pair FROM lines WHERE line > :after AND (score > :score OR score = :score AND line <= :line)
       ORDER BY line LIMIT ${PAGE_SIZE}`,
    );
    for (let after = 0; ; ) {
      const rows = page.all({ after, score, line });
      if (rows.length === 0) return;
      yield rows.map(({ pair }) => JSON.parse(pair));
      after = rows[rows.length - 1].line;
    }
  }

  close(): void {
    this.db.close();
  }
}
