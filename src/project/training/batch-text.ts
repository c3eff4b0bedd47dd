import type { CommonOptions } from '../../core/options.js';
import { RowsBuilder } from '../../core/rows.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { type PreparedSide, Preparer, prepareSide } from '../../text/prepare.js';
import { modelText, translationModelText } from '../../text/segments/model-text.js';
import { splitTokenized } from '../../text/tokenize.js';
import { type StoredDocument, segmentReader, suppliedAlignmentReader, trainingDocuments } from '../database/corpora.js';
import type { Project, Side } from '../database/project.js';
import { cachedModel } from './cache.js';
import { type Batch, type Part, trainingPlan } from './plan.js';

const TEXT_FORMAT = { kind: 'prepared text', version: 1 };

export type EncodedText = Omit<PreparedSide, 'preparation'>;

type BatchDocument = StoredDocument & { part: Part };

/** In the order of training. */
export function documentsOf(project: Project, { parts }: Batch): BatchDocument[] {
  return parts.flatMap((part) =>
    trainingDocuments(project, part.id, part.heldOut ?? false).map((document) => ({ ...document, part })),
  );
}

/** Reads a document's lines as models see them. Supplied tokens and links refer to the text as it is, so that stays. */
function lineReader(project: Project, side: Side): (document: BatchDocument) => string[] {
  const [read, readSources] = [segmentReader(project, side), segmentReader(project, 'source')];
  return ({ id, part }) => {
    if (project.tokenized || part.aligned) return read(id);
    if (side === 'source') return read(id).map(modelText);
    let sources: string[] | undefined;
    const sourceAt = (at: number): string => {
      sources ??= readSources(id);
      return sources[at] ?? '';
    };
    return read(id).map((line, at) => translationModelText(line, () => sourceAt(at)));
  };
}

function* linesOf(project: Project, batch: Batch, side: Side): Generator<string> {
  const read = lineReader(project, side);
  for (const document of documentsOf(project, batch)) yield* read(document);
}

/** One side of the base corpora, and the preparation learnt from it. */
export function baseText(project: Project, side: Side, options: CommonOptions): Promise<PreparedSide> {
  const { base, training } = trainingPlan(project);
  return cachedModel(project, { name: `${side}-text`, format: TEXT_FORMAT, scope: base.scope }, () =>
    prepareSide(linesOf(project, base, side), {
      threads: options.threads,
      reporter: options.reporter,
      side,
      language: project.languages[side],
      tokenized: project.tokenized,
      splitCompounds: side === 'source' && training.settings.splitCompounds,
      reorderClauses: side === 'source' && training.settings.reorderClauses,
    }),
  );
}

async function encodeAddedText(
  project: Project,
  batch: Batch,
  side: Side,
  options: CommonOptions,
): Promise<EncodedText> {
  const preparer = new Preparer((await baseText(project, side, options)).preparation);
  const readLines = lineReader(project, side);
  const readAlignments = suppliedAlignmentReader(project);
  const vocabulary = new Vocabulary();
  const sentences = new RowsBuilder();
  const [{ name, segments }] = batch.parts;
  const stage = options.reporter?.stage(`Preparing the ${side} side of ${name}`, segments);
  for (const document of documentsOf(project, batch)) {
    const alignments = document.part.aligned ? readAlignments(document.id) : [];
    for (const [index, line] of readLines(document).entries()) {
      const given = alignments[index]?.[`${side}Tokens`];
      const tokens = typeof given === 'string' ? splitTokenized(given) : preparer.prepare(line).tokens;
      for (const token of tokens) sentences.push(vocabulary.add(token));
      sentences.endRow();
    }
    stage?.advance(document.segments);
  }
  stage?.done();
  return { vocabulary: vocabulary.toData(), sentences: sentences.finish() };
}

/** One side of a batch, in a vocabulary of its own. */
export function batchText(project: Project, batch: Batch, side: Side, options: CommonOptions): Promise<EncodedText> {
  if (batch.isBase) return baseText(project, side, options);
  return cachedModel(project, { name: `${side}-text`, format: TEXT_FORMAT, scope: batch.scope }, () =>
    encodeAddedText(project, batch, side, options),
  );
}
