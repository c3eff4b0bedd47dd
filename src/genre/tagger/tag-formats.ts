import { printable } from '../../core/display.js';
import type { GenreJudgement } from './judgement.js';
import type { TaggedDocument } from './tag-stream.js';

export const TAG_FORMATS = ['table', 'json', 'csv'] as const;
export type TagFormat = (typeof TAG_FORMATS)[number];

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

export async function tagLayout(format: TagFormat, genres: string[], explain: boolean): Promise<TagLayout> {
  if (format === 'table') return tableLayout(genres, explain);
  if (format === 'csv') return csvLayout(explain);
  return { header: '', line: (tag) => `${JSON.stringify(tag)}\n` };
}
