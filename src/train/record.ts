import { formatLinks } from '../align/pharaoh.js';
import type { CommonOptions } from '../core/options.js';
import { rowAt } from '../core/rows.js';
import { inTransaction } from '../store/database.js';
import type { Project, ProjectSettings } from '../store/project.js';
import { corpusLayout } from './corpus.js';
import { storeFeatures } from './document-features.js';
import { batchLinks } from './links.js';
import { type Batch, finishedTraining, planOf, type TrainingPlan, trainingPlan } from './plan.js';

/** Deletes the links and topics that `last` stored and `plan` does not share. */
function forgetStaleResults({ db }: Project, last: TrainingPlan, plan: TrainingPlan): void {
  const documents = 'SELECT id FROM documents WHERE corpus_id = ?';
  const dropLinks = db.prepare(
    `DELETE FROM alignments WHERE segment_id IN (SELECT id FROM segments WHERE document_id IN (${documents}))`,
  );
  const dropTopics = db.prepare(`DELETE FROM topics WHERE document_id IN (${documents})`);
  const keepsTopics =
    last.base.scope === plan.base.scope && last.training.settings.topics === plan.training.settings.topics;
  if (!keepsTopics) db.exec('DELETE FROM topic_words');
  for (const batch of last.parallel) {
    const isKept = includes(plan, batch);
    for (const { id } of batch.parts) {
      if (!isKept) dropLinks.run(id);
      if (!isKept || !keepsTopics) dropTopics.run(id);
    }
  }
}

const includes = (plan: TrainingPlan, batch: Batch): boolean =>
  plan.parallel.some(({ scope }) => scope === batch.scope);

async function storeLinks(project: Project, last: TrainingPlan | undefined, options: CommonOptions): Promise<void> {
  const insert = project.db.prepare('REPLACE INTO alignments VALUES (?, ?)');
  const { segmentOfSentence } = await corpusLayout(project);
  let first = 0;
  for (const batch of trainingPlan(project).parallel) {
    const count = batch.parts.reduce((sum, { segments }) => sum + segments, 0);
    if (!last || !includes(last, batch)) {
      const links = await batchLinks(project, batch, options);
      for (let row = 0; row < count; row++) insert.run(segmentOfSentence[first + row], formatLinks(rowAt(links, row)));
    }
    first += count;
  }
}

/** Copies links, signals and topics into the tables and makes this training the one that readers follow, at once. */
export async function recordTraining(project: Project, asked: ProjectSettings, options: CommonOptions): Promise<void> {
  const { db } = project;
  const plan = trainingPlan(project);
  const finished = finishedTraining(project);
  const last = finished && planOf(finished);
  await inTransaction(db, async () => {
    if (last) forgetStaleResults(project, last, plan);
    await storeLinks(project, last, options);
    await storeFeatures(project, 'source', options);
    db.prepare('UPDATE project SET settings = ?, training = ?').run(
      JSON.stringify(asked),
      JSON.stringify(plan.training),
    );
  });
}
