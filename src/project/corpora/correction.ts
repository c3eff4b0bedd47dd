import type { Reporter } from '../../core/options.js';
import { counted, unusedName } from '../database/add-corpus.js';
import type { Project } from '../database/project.js';

/** Of an earlier version's pairs, a corrected file keeps this share as they were, */
const LEAST_SAME_SHARE = 0.5;
/** and this share on at least one side. */
const LEAST_COVERED_SHARE = 0.8;

const inCorpus = (id: string): string => `document_id IN (SELECT id FROM documents WHERE corpus_id = ${id})`;
const inNewCorpus = (columns: string): string =>
  `(${columns}) IN (SELECT ${columns} FROM segments WHERE ${inCorpus(':new')})`;
const IS_COVERED = `(source <> '' AND ${inNewCorpus('source')} OR target <> '' AND ${inNewCorpus('target')})`;

/** Of the corpora up to `lastId` from a file of this name, the one that the new corpus mostly repeats. */
function earlierVersion(
  { db }: Project,
  fileName: string,
  id: number,
  lastId: number,
): { id: number; name: string } | undefined {
  const namesakes = db
    .prepare<object, { id: number; name: string }>(
      `SELECT old.id, old.name FROM corpora old JOIN corpora new ON new.id = :id
       WHERE old.id <= :lastId AND old.kind = new.kind AND (new.label IS NULL OR new.label IS old.label)
         AND (old.name = :fileName OR rtrim(old.name, '0123456789') = :fileName || '-')
       ORDER BY old.id DESC`,
    )
    .all({ id, lastId, fileName });
  const isRepeated = db.prepare(
    `SELECT avg(${inNewCorpus('source, target')}) >= ${LEAST_SAME_SHARE} AND avg(${IS_COVERED}) >= ${LEAST_COVERED_SHARE}
     FROM segments WHERE ${inCorpus(':old')} AND skipped IS NOT 'empty'`,
  );
  return namesakes.find((old) => isRepeated.pluck().get({ old: old.id, new: id }));
}

/**
 * Lets the corpus that was just stored take the place of its earlier version, if it has one, and returns its name.
 * Old pairs that have no counterpart in it may be wanted still, so they stay, as a corpus of their own.
 */
export function replaceEarlierVersion(
  project: Project,
  { name, fileName, lastId }: { name: string; fileName: string; lastId: number },
  reporter?: Reporter,
): string {
  const { db } = project;
  const id = lastCorpusId(project);
  const old = earlierVersion(project, fileName, id, lastId);
  if (!old) return name;
  const restName = unusedName(project, `${old.name}-old`);
  const values = { old: old.id, new: id, name: old.name, restName };
  for (const statement of [
    `DELETE FROM segments WHERE ${inCorpus(':old')} AND (skipped IS 'empty' OR ${IS_COVERED})`,
    'DELETE FROM documents WHERE corpus_id = :old AND segments + skipped = 0',
    'UPDATE corpora SET name = :name, label = (SELECT label FROM corpora WHERE id = :old) WHERE id = :new',
    'UPDATE corpora SET name = :restName, content_hash = NULL WHERE id = :old',
    'DELETE FROM corpora WHERE id = :old AND id NOT IN (SELECT corpus_id FROM documents)',
  ]) {
    db.prepare(statement).run(values);
  }
  reporter?.note(`${name} is a new version of "${old.name}", and takes its place and its name`);
  const rest = db
    .prepare<[number], number>('SELECT segments + skipped FROM corpus_overview WHERE id = ?')
    .pluck()
    .get(old.id);
  if (rest)
    reporter?.warn(
      `${old.name}: the new version lacks ${counted(rest, 'line')}, kept as the corpus "${restName}"; "genrewise remove-corpus" drops it`,
    );
  return old.name;
}

export const lastCorpusId = ({ db }: Project): number =>
  db.prepare('SELECT coalesce(max(id), 0) FROM corpora').pluck().get() as number;
