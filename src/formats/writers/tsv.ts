import { directionInName, languageMatch } from '../languages.js';
import { findHeader, titleRowCount } from '../readers/header.js';
import { isQuotedTsv } from '../readers/quoting.js';
import { flatten } from '../spacing.js';
import type { Pair } from '../types.js';
import { columnsOf, referenceCells, type WriteJob } from './writer.js';

const wrapped = (cell: string): string => (cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell);

/** Two bare columns, as MT tools expect. A header or quoting is added only where reading back needs it. */
export async function* tsvLines(job: WriteJob): AsyncGenerator<string> {
  const { path, sample, batches, from = 'source', to = 'target', reporter } = job;
  const columns = columnsOf(sample);
  const cellsOf = (pair: Pair): string[] => {
    const marks = columns.hasMarks ? [pair.document ?? '', pair.genre ?? ''] : [];
    return [pair.source, pair.target, ...referenceCells(pair, columns), ...marks].map(flatten);
  };
  const rows = sample.map(cellsOf).filter((cells) => cells.some(Boolean));
  const header = [from, to, ...Array.from({ length: columns.referenceCount }, (_, at) => `${to} ${at + 2}`)];
  if (columns.hasMarks) header.push('document', 'genre');
  const isMisleading = languageMatch(job.to, directionInName(path, job)?.[0]) > 0 || findHeader(rows, job);
  const headers = header.length > 2 || isMisleading || titleRowCount(rows) > 0 ? [header] : [];
  const needsQuotes = isQuotedTsv([...headers, ...rows].map((cells) => cells.join('\t')));
  const line = (cells: string[]): string => `${(needsQuotes ? cells.map(wrapped) : cells).join('\t')}\n`;

  yield headers.map(line).join('');
  let tabbed = 0;
  for await (const pairs of batches) {
    for (const { source, target } of pairs) if (source.includes('\t') || target.includes('\t')) tabbed++;
    yield pairs.map((pair) => line(cellsOf(pair))).join('');
  }
  if (tabbed > 0) reporter?.warn(`tabs became spaces in ${tabbed} of the pairs`);
}
