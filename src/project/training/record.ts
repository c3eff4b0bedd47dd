import type { CommonOptions } from '../../core/options.js';
import { rowAt } from '../../core/rows.js';
import { rangesOf } from '../../core/threads/pool.js';
import { formatLinks } from '../../models/alignment/pharaoh.js';
import { inTransaction } from '../database/database.js';
import type { Project, ProjectSettings } from '../database/project.js';
import { rowInserter } from '../database/row-inserter.js';
import { corpusLayout } from './corpus.js';
import { storeFeatures } from './document-features.js';
import { batchLinks } from './links.js';
import { finishedTraining, planOf, type TrainingPlan, trainingPlan } from './plan.js';

const LINK_ROWS_HELD = 1024;

/** Deletes the stored results that do not hold under `plan`. Returns the scopes of the batches whose links still do. */
function forgetStaleResults(project: Project, plan: TrainingPlan): string[] {
  const finished = finishedTraining(project);
  if (!finished) return [];
  const last = planOf(finished.training);
  const isSameCode = last.scope === finished.scope;
  const kept = plan.parallel
    .map(({ scope }) => scope)
    .filter((scope) => isSameCode && last.parallel.some((batch) => batch.scope === scope));
  const keepsTopics = kept.includes(plan.base.scope) && last.training.settings.topics === plan.training.settings.topics;
  const { db } = project;
  const inCorpus = 'document_id IN (SELECT id FROM documents WHERE corpus_id = ?)';
  const dropLinks = db.prepare(
    `DELETE FROM alignments WHERE segment_id IN (SELECT id FROM segments WHERE ${inCorpus})`,
  );
  const dropSignals = db.prepare(`DELETE FROM signals WHERE ${inCorpus}`);
  const dropTopics = db.prepare(`DELETE FROM topics WHERE ${inCorpus}`);
  if (!keepsTopics) db.exec('DELETE FROM topic_words');
  for (const { scope, parts } of last.parallel) {
    const drops = kept.includes(scope) ? (keepsTopics ? [] : [dropTopics]) : [dropLinks, dropSignals, dropTopics];
    for (const drop of drops) for (const { id } of parts) drop.run(id);
  }
  return kept;
}

async function storeLinks(project: Project, storedScopes: string[], options: CommonOptions): Promise<void> {
  const insert = rowInserter(project.db, 'REPLACE INTO alignments', 2);
  const { segmentOfSentence } = await corpusLayout(project);
  let first = 0;
  for (const batch of trainingPlan(project).parallel) {
    const count = batch.parts.reduce((sum, { segments }) => sum + segments, 0);
    if (!storedScopes.includes(batch.scope)) {
      const links = await batchLinks(project, batch, options);
      for (const { start, end } of rangesOf(count, LINK_ROWS_HELD)) {
        const values: unknown[] = [];
        for (let row = start; row < end; row++)
          values.push(segmentOfSentence[first + row], formatLinks(rowAt(links, row)));
        insert(values);
      }
    }
    first += count;
  }
}

/** Copies links, signals and topics into the tables and makes this training the one that readers follow, at once. */
export async function recordTraining(project: Project, asked: ProjectSettings, options: CommonOptions): Promise<void> {
  const { db } = project;
  const plan = trainingPlan(project);
  await inTransaction(db, async () => {
    await storeLinks(project, forgetStaleResults(project, plan), options);
    await storeFeatures(project, 'source', options);
    const training = JSON.stringify({ ...plan.training, scope: plan.scope });
    db.prepare('UPDATE project SET settings = ?, training = ?').run(JSON.stringify(asked), training);
  });
}
