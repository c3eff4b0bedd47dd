import { DEFAULT_SEED, type Stage } from '../../core/options.js';
import { withOutputs } from '../../core/write.js';
import { type Curated, curate } from '../../genre/curation/curate.js';
import type { Ledger } from '../../genre/curation/ledger.js';
import { withOwnTag } from '../../genre/curation/tagged-records.js';
import { Census } from '../../genre/tagger/census.js';
import type { StyleGroup } from '../../genre/tagger/discover.js';
import { mapDocuments } from '../../genre/tagger/document-map.js';
import { UNKNOWN_GENRE } from '../../genre/tagger/judgement.js';
import type { TaggerModel } from '../../genre/tagger/model.js';
import { type Batches, type TaggedDocument, tagStream } from '../../genre/tagger/tag-stream.js';
import type { Project } from '../database/project.js';
import { distinctIds } from './distinct-ids.js';
import type { TagOptions } from './tag-options.js';

/** One stream of documents on its way to one set of outputs. */
export interface Job {
  model: TaggerModel;
  batches: Batches;
  ledger: Ledger;
  stage: Stage;
  groups?: StyleGroup[];
  project?: Project;
}

async function tagStore(project: Project): Promise<(documents: TaggedDocument[]) => void> {
  const { saveAnalysedDocuments } = await import('../database/document-features.js');
  const distinct = distinctIds();
  return (documents) =>
    saveAnalysedDocuments(
      project,
      documents.map(({ id, file, genre, signals, judgement }) =>
        distinct({ id, file, genre, signals, tag: judgement }),
      ),
    );
}

async function renderReport(census: Census, { model, groups }: Job, options: TagOptions): Promise<string> {
  const { renderGenrePage } = await import('../../genre/tagger/page.js');
  const sample = census.sample.items;
  const tagger = groups ? 'groups discovered by style' : (options.model ?? 'the bundled tagger');
  const map = mapDocuments(sample, model);
  return renderGenrePage({ tagger, shares: census.shares(), signals: census.signals(), sample, map, groups });
}

export async function runJob(job: Job, options: TagOptions): Promise<Curated & { census: Census; rejects?: string }> {
  const { report, explain = false, seed = DEFAULT_SEED } = options;
  const { model, batches, ledger, stage, project } = job;
  const genres = [UNKNOWN_GENRE, ...model.genres];
  const store = project && (await tagStore(project));
  const census = new Census(seed);
  async function* ownTags(): AsyncGenerator<TaggedDocument[]> {
    for await (const batch of batches) yield batch.map((document) => withOwnTag(document, genres));
  }
  async function* tagged(): AsyncGenerator<TaggedDocument[]> {
    const context = { model, explain, isDetailed: report !== undefined || project !== undefined };
    for await (const documents of options.tagged ? ownTags() : tagStream(batches, context, options)) {
      census.add(documents);
      yield documents;
      store?.(documents);
      stage.advance(documents.length);
    }
  }
  const curated = await withOutputs(async (open) => {
    const written = await curate(tagged(), { genres, ledger, open }, options);
    if (report !== undefined) await (await open(report))(await renderReport(census, job, options));
    return written;
  });
  return { ...curated, census, rejects: await ledger.finish() };
}
