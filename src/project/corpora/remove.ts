import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkOptions } from '../../core/checks.js';
import { type CommonOptions, type Reporter, silentReporter } from '../../core/options.js';
import { counted } from '../database/add-corpus.js';
import { type Project, SELFTRAIN_INPUT_FILE, withProject } from '../database/project.js';
import { selectDocuments } from '../database/select.js';
import { keepOnlyScopes, removeOutsideText } from '../training/cache.js';
import { intactScopes } from '../training/plan.js';
import { removeFromRecipes } from './recipe-text.js';

export interface RemovedText {
  documents: number;
  segments: number;
}

/** Deleted rows stay readable in free pages and in the write-ahead log until both are written anew. */
function eraseDeletedRows({ db }: Project, reporter: Reporter): void {
  db.exec('VACUUM');
  const isBusy = db.pragma('wal_checkpoint(TRUNCATE)', { simple: true });
  if (isBusy) reporter.warn('another program is reading the project; its files hold the text until that has ended');
}

function removeLabelled(project: Project, label: string, { reporter = silentReporter }: CommonOptions): RemovedText {
  const { db } = project;
  const documents = selectDocuments(project, label, { strict: true });
  const ids = JSON.stringify(documents.map(({ id }) => id));
  db.transaction(() => {
    // Automatic pairs are never dev text.
    if (documents.some(({ kind }) => kind !== 'automatic')) removeFromRecipes(project, ids, reporter);
    db.prepare('DELETE FROM documents WHERE id IN (SELECT value FROM json_each(?))').run(ids);
    db.exec('DELETE FROM corpora WHERE NOT EXISTS (SELECT 1 FROM documents WHERE corpus_id = corpora.id)');
    const intact = intactScopes(project);
    if (intact.length === 0) db.exec('DELETE FROM topic_words');
    keepOnlyScopes(project, intact);
    removeOutsideText(project);
  }).immediate();
  rmSync(join(project.folder, SELFTRAIN_INPUT_FILE), { force: true });
  eraseDeletedRows(project, reporter);
  const segments = documents.reduce((sum, document) => sum + document.segments, 0);
  reporter.note(`Removed ${counted(segments, 'segment')} in ${counted(documents.length, 'document')}`);
  return { documents: documents.length, segments };
}

/** Erases the text of a provenance label or a corpus from every file of the project, with the models that held it. */
export async function removeCorpus(folder: string, label: string, options: CommonOptions = {}): Promise<RemovedText> {
  checkOptions(options);
  return withProject(folder, { write: true }, (project) => removeLabelled(project, label, options));
}
