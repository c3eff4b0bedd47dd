import { checkOptions } from '../../core/checks.js';
import { InputError } from '../../core/errors.js';
import { type CommonOptions, DEFAULT_SEED } from '../../core/options.js';
import { Random } from '../../core/random.js';
import { counted } from '../database/add-corpus.js';
import { type StoredDocument, segmentReader } from '../database/corpora.js';
import type { Project } from '../database/project.js';

const DEV_LINES = 2000;
const MAX_DEV_SHARE = 0.1;
/** How far a label may go past its share, so that labels with long documents get one in. */
const QUOTA_SLACK = 1.25;

export interface DevDocument {
  name: string;
  label: string;
  genre?: string;
  source: string[];
  target: string[];
}

type Candidate = Pick<StoredDocument, 'id' | 'label' | 'segments'>;

/** The documents that are kept out of training: those held out, and those of `dev` corpora. Empty if there are none. */
export function readDevSet(project: Project): DevDocument[] {
  const sourceOf = segmentReader(project, 'source');
  const targetOf = segmentReader(project, 'target');
  return project.db
    .prepare<[], StoredDocument>(
      "SELECT id, document AS name, label, genre FROM document_overview WHERE kind = 'dev' AND segments > 0 ORDER BY id",
    )
    .all()
    .map(({ id, name, label, genre }) => ({
      name,
      label,
      genre: genre ?? undefined,
      source: sourceOf(id),
      target: targetOf(id),
    }));
}

/** Gives each label its share of the lines. What one label cannot use passes to the next. */
function chooseDocuments(candidates: Candidate[], random: Random): Candidate[] {
  const lines = (documents: Candidate[]): number => documents.reduce((sum, { segments }) => sum + segments, 0);
  const share = Math.min(MAX_DEV_SHARE, DEV_LINES / lines(candidates));
  const byLabel = new Map<string, Candidate[]>(candidates.map(({ label }) => [label, []]));
  for (const candidate of candidates) byLabel.get(candidate.label)?.push(candidate);
  const chosen: Candidate[] = [];
  let owed = 0;
  for (const documents of byLabel.values()) {
    const quota = share * lines(documents);
    owed += quota;
    for (const document of random.shuffle(documents)) {
      if (owed <= 0) break;
      if (document.segments > owed + quota * (QUOTA_SLACK - 1)) continue;
      chosen.push(document);
      owed -= document.segments;
    }
  }
  if (chosen.length > 0 || candidates.length < 2) return chosen;
  return [candidates.reduce((least, other) => (other.segments < least.segments ? other : least))];
}

/**
 * The project's dev set. If it has none, whole documents are held out first: about 2,000 pairs, or a tenth of a small
 * corpus. They are missing from the next training, so call this before it.
 */
export function holdOutDevSet(project: Project, options: CommonOptions = {}): DevDocument[] {
  checkOptions(options);
  const { seed, reporter } = options;
  const existing = readDevSet(project);
  if (existing.length > 0) return existing;
  const { db } = project;
  const candidates = db
    .prepare<[], Candidate>(
      "SELECT id, label, segments FROM document_overview WHERE kind = 'human' AND segments > 0 ORDER BY id",
    )
    .all();
  const chosen = chooseDocuments(candidates, new Random(seed ?? project.settings.seed ?? DEFAULT_SEED));
  if (chosen.length === 0) {
    throw new InputError('a dev set can be held out only from two documents or more; give one with --dev', {
      file: project.folder,
    });
  }
  const holdOut = db.prepare('UPDATE documents SET held_out = 1 WHERE id = ?');
  db.transaction(() => {
    for (const { id } of chosen) holdOut.run(id);
  })();
  const pairs = chosen.reduce((sum, { segments }) => sum + segments, 0);
  reporter?.note(`Held out ${counted(pairs, 'pair')} in ${counted(chosen.length, 'document')} as a dev set`);
  return readDevSet(project);
}
