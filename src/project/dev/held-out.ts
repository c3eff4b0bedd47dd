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

const lines = (documents: Candidate[]): number => documents.reduce((sum, { segments }) => sum + segments, 0);

/** The documents to tune on: those held out, and those of `dev` corpora. Empty if there are none. */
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
function chooseDocuments(candidates: Candidate[], wanted: number, random: Random): Candidate[] {
  const share = Math.min(1, wanted / lines(candidates));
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
  if (chosen.length > 0) return chosen;
  return [candidates.reduce((least, other) => (other.segments < least.segments ? other : least))];
}

/**
 * Holds out whole documents in the place of any others: about 2,000 pairs, or a tenth of a small corpus. They are
 * among those richest in the given source lines. With fewer than two documents it does nothing, and returns false.
 */
export function holdOutDocuments(project: Project, like: string[], { seed, reporter }: CommonOptions): boolean {
  const { db } = project;
  const documents = db
    .prepare<[string], Candidate & { share: number }>(
      `SELECT d.id, label, segments, avg(source IN (SELECT value FROM json_each(?))) AS share
       FROM document_overview d JOIN segments s ON s.document_id = d.id
       WHERE corpus_id IN (SELECT id FROM corpora WHERE kind = 'human') AND segments > 0 GROUP BY d.id ORDER BY d.id`,
    )
    .all(JSON.stringify(like));
  if (documents.length < 2) return false;
  const richest = documents.reduce((most, { share }) => Math.max(most, share), 0);
  const chosen = chooseDocuments(
    documents.filter(({ share }) => share >= richest / 2),
    Math.min(DEV_LINES, MAX_DEV_SHARE * lines(documents)),
    new Random(seed ?? project.settings.seed ?? DEFAULT_SEED),
  );
  db.prepare(
    'UPDATE documents SET held_out = NOT held_out WHERE held_out <> (id IN (SELECT value FROM json_each(?)))',
  ).run(JSON.stringify(chosen.map(({ id }) => id)));
  reporter?.note(`Held out ${counted(lines(chosen), 'pair')} in ${counted(chosen.length, 'document')} while tuning`);
  return true;
}

/** The project's dev set. If it has none, documents are held out first; train after that. */
export function holdOutDevSet(project: Project, options: CommonOptions = {}): DevDocument[] {
  checkOptions(options);
  if (readDevSet(project).length > 0 || holdOutDocuments(project, [], options)) return readDevSet(project);
  throw new InputError('a dev set can be held out only from two documents or more; give one with --dev', {
    file: project.folder,
  });
}
