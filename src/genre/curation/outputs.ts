import { groupBy } from '../../core/collections.js';
import type { StartSpool } from '../../core/spool.js';
import type { OpenOutput } from '../../core/write.js';
import { fieldsFrom } from '../../formats/records.js';
import type { Field } from '../../formats/types.js';
import { type RecordFormat, recordWriter } from '../../formats/writers/records.js';
import type { TaggedDocument } from '../tagger/tag-stream.js';
import type { Outcome } from './mix.js';
import { splitPaths } from './split.js';
import { formatFor, type OutputOptions, tagLayout, tagOf, writesRecords } from './tag-formats.js';
import { bareTag, type RecordLayout, splitRecords, tagTemplate, wholeRecords } from './tagged-records.js';

/** Is shown what became of each document, and writes those that concern it. */
export interface Output {
  add(outcomes: Outcome[]): Promise<void>;
  finish(): Promise<void>;
}

export interface OutputContext {
  genres: string[];
  open: OpenOutput;
  startSpool: StartSpool;
}

export const keptOf = (outcomes: Outcome[]): TaggedDocument[] =>
  outcomes.flatMap(({ document, reason }) => (reason === undefined ? document : []));

async function recordFile(
  path: string,
  format: RecordFormat,
  layout: RecordLayout,
  context: OutputContext,
): Promise<Output> {
  const writer = await recordWriter(format, await context.open(path), context.startSpool);
  let isDeclared = false;
  return {
    add(outcomes) {
      // A shard from which nothing is kept still gets the columns of the others.
      if (!isDeclared && outcomes.length > 0) {
        const [record] = layout(outcomes[0].document);
        for (const fields of [record.slice(0, 1), tagTemplate(context.genres), record]) writer.declare(fields);
        isDeclared = true;
      }
      return writer.write(keptOf(outcomes).flatMap((document) => layout(document)));
    },
    finish() {
      if (!isDeclared) writer.declare([['id', 'null'], ...tagTemplate(context.genres)]);
      return writer.finish();
    },
  };
}

async function mainFile(out: string, options: OutputOptions, context: OutputContext): Promise<Output> {
  const format = formatFor(out, options.format);
  if (format !== 'table' && writesRecords(options)) return recordFile(out, format, wholeRecords, context);
  if (format !== 'table' && format !== 'csv') return recordFile(out, format, bareTag, context);
  const { header, line } = await tagLayout(format, context.genres, options.explain ?? false);
  const append = await context.open(out);
  let unwritten = header;
  const add = async (outcomes: Outcome[]): Promise<void> => {
    await append(unwritten + keptOf(outcomes).map(tagOf).map(line).join(''));
    unwritten = '';
  };
  return { add, finish: () => add([]) };
}

function filePerGenre(folder: string, format: RecordFormat, context: OutputContext): Output {
  const paths = splitPaths(folder, context.genres, format === 'json' ? 'jsonl' : format);
  const files = new Map<string, Output>();
  return {
    async add(outcomes) {
      const kept = outcomes.filter(({ reason }) => reason === undefined);
      for (const [genre, group] of groupBy(kept, ({ document }) => document.judgement.genre)) {
        const file = files.get(genre) ?? (await recordFile(paths.get(genre) as string, format, splitRecords, context));
        files.set(genre, file);
        await file.add(group);
      }
    },
    async finish() {
      for (const file of files.values()) await file.finish();
    },
  };
}

async function droppedFile(path: string, context: OutputContext): Promise<Output> {
  const writer = await recordWriter(formatFor(path) as RecordFormat, await context.open(path), context.startSpool);
  writer.declare(fieldsFrom({ dropped: '' }));
  const recordsOf = ({ document, reason }: Outcome): Field[][] =>
    reason === undefined ? [] : wholeRecords(document, fieldsFrom({ dropped: reason }));
  return { add: (outcomes) => writer.write(outcomes.flatMap(recordsOf)), finish: writer.finish };
}

export async function openOutputs(options: OutputOptions, context: OutputContext): Promise<Output[]> {
  const { out, split, splitFormat = 'json', dropped } = options;
  return [
    ...(split === undefined ? [] : [filePerGenre(split, splitFormat, context)]),
    ...(out === undefined ? [] : [await mainFile(out, options, context)]),
    ...(dropped === undefined ? [] : [await droppedFile(dropped, context)]),
  ];
}
