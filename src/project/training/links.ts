import { joinRows } from '../../core/join.js';
import type { CommonOptions } from '../../core/options.js';
import { type Rows, RowsBuilder, rowAt } from '../../core/rows.js';
import {
  ALIGNER_FORMAT,
  type AlignerModel,
  applyAligner,
  type Bitext,
  trainAligner,
} from '../../models/alignment/aligner.js';
import { parseLinks } from '../../models/alignment/pharaoh.js';
import { bitextOf } from '../../models/alignment/word-types.js';
import { Preparer } from '../../text/prepare.js';
import { segmentReader, suppliedAlignmentReader } from '../database/corpora.js';
import type { Project } from '../database/project.js';
import { baseText, batchText, documentsOf } from './batch-text.js';
import { cachedModel } from './cache.js';
import { type Batch, trainingPlan } from './plan.js';
import { linksOfTokens } from './supplied-links.js';

const LINKS_FORMAT = { kind: 'word links', version: 1 };

async function batchBitext(project: Project, batch: Batch, options: CommonOptions): Promise<Bitext> {
  const source = await batchText(project, batch, 'source', options);
  return bitextOf(source, await batchText(project, batch, 'target', options));
}

function baseAlignment(project: Project, options: CommonOptions): Promise<{ model: AlignerModel; links: Rows }> {
  const { base, training } = trainingPlan(project);
  return cachedModel(project, { name: 'aligner', format: ALIGNER_FORMAT, scope: base.scope }, async () => {
    const { source: from, target: to } = project.languages;
    const { threads, reporter } = options;
    const bitext = await batchBitext(project, base, options);
    return trainAligner(bitext, { from, to, threads, reporter, seed: training.settings.seed });
  });
}

/** The aligner learnt from the project, for new text. If all links were supplied, it is learnt on the first call. */
export async function projectAligner(project: Project, options: CommonOptions = {}): Promise<AlignerModel> {
  return (await baseAlignment(project, options)).model;
}

export const needsAligner = ({ parts }: Batch): boolean => parts.some(({ aligned }) => !aligned);

async function learntLinks(project: Project, batch: Batch, options: CommonOptions): Promise<Rows> {
  const { model, links } = await baseAlignment(project, options);
  if (batch.isBase) return links;
  const { threads, reporter } = options;
  return applyAligner(model, await batchBitext(project, batch, options), { threads, reporter });
}

/** The supplied links where there are some, and `learnt` elsewhere. */
async function withSuppliedLinks(
  project: Project,
  batch: Batch,
  learnt: Rows | undefined,
  options: CommonOptions,
): Promise<Rows> {
  const { source, target } = await batchBitext(project, batch, options);
  const preparers: [Preparer, Preparer] = [
    new Preparer((await baseText(project, 'source', options)).preparation),
    new Preparer((await baseText(project, 'target', options)).preparation),
  ];
  const readAlignments = suppliedAlignmentReader(project);
  const readSources = segmentReader(project, 'source');
  const readTargets = segmentReader(project, 'target');
  const isTokenized = project.tokenized;
  const rows = new RowsBuilder();
  let sentence = 0;
  for (const { id } of documentsOf(project, batch)) {
    const [sources, targets] = isTokenized ? [] : [readSources(id), readTargets(id)];
    for (const [index, { links, sourceTokens }] of readAlignments(id).entries()) {
      if (links === null) rows.addRow(learnt ? rowAt(learnt, sentence) : []);
      else if (sources && targets && sourceTokens === null) {
        rows.addRow(linksOfTokens(links, [sources[index], targets[index]], preparers));
      } else rows.addRow(parseLinks(links, rowAt(source, sentence).length, rowAt(target, sentence).length));
      sentence++;
    }
  }
  return rows.finish();
}

export function batchLinks(project: Project, batch: Batch, options: CommonOptions): Promise<Rows> {
  return cachedModel(project, { name: 'links', format: LINKS_FORMAT, scope: batch.scope }, async () => {
    const learnt = needsAligner(batch) ? await learntLinks(project, batch, options) : undefined;
    if (learnt && !batch.parts.some(({ aligned }) => aligned)) return learnt;
    return withSuppliedLinks(project, batch, learnt, options);
  });
}

/** The word links of each pair of `trainingCorpus`, as sorted `packLink` values. */
export function trainingLinks(project: Project, options: CommonOptions = {}): Promise<Rows> {
  const { base, parallel } = trainingPlan(project);
  if (parallel.length === 1) return batchLinks(project, base, options);
  return cachedModel(project, { name: 'links', format: LINKS_FORMAT }, async () => {
    const pieces: Rows[] = [];
    for (const batch of parallel) pieces.push(await batchLinks(project, batch, options));
    return joinRows(pieces);
  });
}
