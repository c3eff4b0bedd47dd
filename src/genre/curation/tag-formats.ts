import { printable } from '../../core/display.js';
import { UsageError } from '../../core/errors.js';
import { withoutCompression } from '../../core/read.js';
import { isShardName } from '../../formats/documents.js';
import { extensionOf, formatByName, namesFormat } from '../../formats/input.js';
import type { RecordFormat } from '../../formats/writers/records.js';
import type { GenreJudgement } from '../tagger/judgement.js';
import type { TaggedDocument } from '../tagger/tag-stream.js';

export const TAG_FORMATS = ['table', 'json', 'csv', 'tsv', 'parquet'] as const;
export type TagFormat = (typeof TAG_FORMATS)[number];

export interface OutputOptions {
  /** Streams to this file, to `-`, or shard by shard to a folder, in place of returning the tags. */
  out?: string;
  /** Of `out`. Defaults to what its name says, else to JSON Lines. */
  format?: TagFormat;
  /** Whether `out` gets whole records, or tags alone. Defaults to records, except on standard output and in CSV. */
  records?: boolean;
  explain?: boolean;
  /** A folder to write one file per genre to. */
  split?: string;
  /** Of the files in `split`. Defaults to JSON Lines. */
  splitFormat?: RecordFormat;
  /** A file for the documents that are not kept, each with the reason. */
  dropped?: string;
}

const NAMED_FORMATS: Partial<Record<string, TagFormat>> = { csv: 'csv', tsv: 'tsv', tab: 'tsv', parquet: 'parquet' };

export function formatFor(path: string, requested?: TagFormat): TagFormat {
  const extension = extensionOf(path);
  const named = NAMED_FORMATS[extension];
  if (named === 'parquet' && withoutCompression(path) !== path) throw new UsageError('Parquet is compressed already');
  const format = named === 'parquet' ? named : (requested ?? named);
  if (format || formatByName(path) === 'json' || !(namesFormat(path) || isShardName(path))) return format ?? 'json';
  throw new UsageError(`cannot write .${extension}; end the name in .jsonl, .parquet, .tsv or .csv`);
}

export const writesRecords = ({ out, format, records }: OutputOptions): boolean =>
  out !== undefined && (records ?? (out !== '-' && !['csv', 'table'].includes(formatFor(out, format))));

export interface GenreTag extends GenreJudgement {
  id: string;
}

export interface TagLayout {
  header: string;
  line: (tag: GenreTag) => string;
}

export const tagOf = ({ id, judgement }: TaggedDocument): GenreTag => ({ id, ...judgement });

const explanationOf = ({ reason, evidence = [] }: GenreTag): string =>
  reason ?? evidence.map(({ feature }) => feature).join(' · ');

/** The id comes last, as rows are printed before the longest id is known. */
function tableLayout(genres: string[], explain: boolean): TagLayout {
  const width = Math.max(...genres.map((genre) => genre.length));
  const row = (genre: string, confidence: string, id: string): string =>
    `${printable(genre).padEnd(width)}  ${confidence.padStart('confidence'.length)}  ${printable(id)}\n`;
  return {
    header: row('genre', 'confidence', 'id'),
    line: (tag) =>
      row(tag.genre, tag.confidence.toFixed(2), tag.id) + (explain ? `    ${printable(explanationOf(tag))}\n` : ''),
  };
}

async function csvLayout(explain: boolean): Promise<TagLayout> {
  const { csvRow } = await import('../../formats/csv.js');
  return {
    header: `${csvRow(['id', 'genre', 'confidence', ...(explain ? ['evidence'] : [])])}\n`,
    line: (tag) => `${csvRow([tag.id, tag.genre, tag.confidence, ...(explain ? [explanationOf(tag)] : [])])}\n`,
  };
}

export async function tagLayout(format: 'table' | 'csv', genres: string[], explain: boolean): Promise<TagLayout> {
  return format === 'table' ? tableLayout(genres, explain) : csvLayout(explain);
}
