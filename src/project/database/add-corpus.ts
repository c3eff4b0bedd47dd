import { InputError } from '../../core/errors.js';
import { type Reporter, silentReporter } from '../../core/options.js';
import type { CorpusKind } from './corpora.js';
import { type CorpusHeader, CorpusWriter, WINDOW_LINES } from './corpus-writer.js';
import { inTransaction } from './database.js';
import type { Project } from './project.js';
import { MAX_SEGMENT_TOKENS, type SegmentRow } from './segment-row.js';
import { sizeWatcher } from './size-limit.js';

export interface ImportedCorpus {
  name: string;
  kind: CorpusKind;
  /** All three counts are 0 for a duplicate. */
  documents: number;
  segments: number;
  skipped: number;
  /** The corpus that already holds this text. */
  duplicateOf?: string;
}

/** Thrown to undo the writing of text that turns out to be there already. */
class Duplicate extends Error {
  constructor(
    readonly original: string,
    readonly isStoredDifferently: boolean,
  ) {
    super();
  }
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Files from different folders often share a name, and each must stay removable on its own. */
export function unusedName({ db }: Project, wanted: string): string {
  const isTaken = db.prepare("SELECT 1 FROM corpora WHERE name = ? AND kind <> 'analysed'");
  let name = wanted;
  for (let copy = 2; isTaken.get(name); copy++) name = `${wanted}-${copy}`;
  return name;
}

/** Stores a corpus whole or not at all. Text that the project already holds adds nothing. */
export async function addCorpus(
  project: Project,
  header: CorpusHeader & { file?: string },
  batches: AsyncIterable<SegmentRow[]> | Iterable<SegmentRow[]>,
  reporter: Reporter = silentReporter,
): Promise<ImportedCorpus> {
  const { db } = project;
  const { kind } = header;
  const name = unusedName(project, header.name);
  const unit = kind === 'monolingual' ? 'line' : 'pair';
  const write = async (): Promise<ImportedCorpus> => {
    const writer = new CorpusWriter(project, { ...header, name });
    const stage = reporter.stage(`Importing ${name}`);
    const checkSize = sizeWatcher(db, header.file ?? name);
    for await (const rows of batches) {
      checkSize(rows);
      writer.add(rows);
      stage.advance(rows.length);
    }
    const { id, contentHash, documents, windows, cutDocuments, segments, skipped } = writer.finish();
    stage.done();
    const skipReason = kind === 'monolingual' ? 'empty' : `empty or over ${MAX_SEGMENT_TOKENS} tokens`;
    if (segments === 0) {
      const fault = skipped === 0 ? `it holds no ${unit}s` : `every ${unit} is ${skipReason}`;
      throw new InputError(`nothing to import: ${fault}`, { file: header.file ?? name });
    }
    const twin = db
      .prepare<unknown[], { name: string; differs: number }>(
        `SELECT old.name, (new.aligned > old.aligned OR new.kind <> old.kind
           OR new.label IS NOT NULL AND new.label IS NOT old.label OR new.segments <> old.segments) AS differs
         FROM corpus_overview old, corpus_overview new
         WHERE old.id = (SELECT id FROM corpora WHERE content_hash = ?) AND new.id = ?`,
      )
      .get(contentHash, id);
    if (twin) throw new Duplicate(twin.name, twin.differs === 1);
    db.prepare('UPDATE corpora SET content_hash = ? WHERE id = ?').run(contentHash, id);

    const hasDocuments = kind !== 'monolingual' && kind !== 'dictionary';
    let summary = `${name}: ${counted(segments, unit)}${hasDocuments ? ` in ${counted(documents, 'document')}` : ''}`;
    if (skipped > 0) summary += `; ${skipped.toLocaleString('en')} skipped as ${skipReason}`;
    if (hasDocuments && windows > 0) {
      summary += `; text with no document marks was cut into ${counted(windows, 'window')} of up to ${WINDOW_LINES} lines`;
    }
    if (hasDocuments && cutDocuments > 0)
      summary += `; ${counted(cutDocuments, 'very long document')} cut into windows`;
    reporter.note(summary);
    return { name, kind, documents, segments, skipped };
  };
  try {
    return await inTransaction(db, write);
  } catch (error) {
    if (!(error instanceof Duplicate)) throw error;
    const message = `${header.name}: nothing added, as the project already holds this text as "${error.original}"`;
    if (!error.isStoredDifferently) reporter.note(message);
    else reporter.warn(`${message}; to store it in another way, run "genrewise remove-corpus" first`);
    return { name: header.name, kind, documents: 0, segments: 0, skipped: 0, duplicateOf: error.original };
  }
}
