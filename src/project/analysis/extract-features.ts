import { checkOptions, NAME, PATH, required } from '../../core/checks.js';
import { silentReporter } from '../../core/options.js';
import { type DocumentOptions, readDocuments } from '../../formats/documents.js';
import { mapDocuments } from '../../genre/document-shards.js';
import signalTask, { type DocumentSignals } from '../../genre/signals/document-signals.task.js';
import type { Project } from '../database/project.js';
import { distinctIds } from './distinct-ids.js';

export interface FeatureOptions extends Omit<DocumentOptions, 'genreFromFolders'> {
  /** The language of documents that do not name their own. */
  lang: string;
  /** A project folder that also gets the counts. It is made if there is none. */
  project?: string;
}

/** Passes the batches on. They are stored together when the last has been taken, or not at all. */
async function* storing(batches: AsyncIterable<DocumentSignals[]>, folder: string): AsyncGenerator<DocumentSignals[]> {
  const { openProject } = await import('../database/project.js');
  const { saveAnalysedDocuments } = await import('../database/document-features.js');
  const { explainProjectError } = await import('../database/faults.js');
  const distinct = distinctIds();
  let project: Project | undefined;
  try {
    for await (const batch of batches) {
      if (project === undefined) {
        project = openProject(folder, { create: true });
        project.db.exec('BEGIN');
      }
      saveAnalysedDocuments(
        project,
        batch.map((document) => distinct({ ...document, signals: document })),
      );
      yield batch;
    }
    project?.db.exec('COMMIT');
    project?.close();
  } catch (error) {
    throw explainProjectError(error, folder);
  } finally {
    if (project?.db.inTransaction) project.db.exec('ROLLBACK');
    project?.close(false);
  }
}

/** Streams the seven genre signals of each document in files and folders, in batches. */
export async function* extractFeatures(paths: string[], options: FeatureOptions): AsyncGenerator<DocumentSignals[]> {
  checkOptions(options, { lang: required(NAME), project: PATH });
  const { lang, project, threads, reporter = silentReporter } = options;
  const batches = mapDocuments(signalTask, lang, readDocuments(paths, options), threads);
  const unlisted = new Set<string>();
  const stage = reporter.stage('Counting signals');
  try {
    for await (const batch of project === undefined ? batches : storing(batches, project)) {
      for (const { counts, lang } of batch) {
        if (counts.firstPerson !== null || unlisted.has(lang)) continue;
        unlisted.add(lang);
        reporter.warn(`there is no pronoun list for "${lang}", so its pronoun counts are null`);
      }
      stage.advance(batch.length);
      yield batch;
    }
  } finally {
    stage.done();
  }
}
