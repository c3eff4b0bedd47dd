import { gzipSync } from 'node:zlib';
import { tableScorers } from '../../backends/phrase/features/scorers.js';
import type { IndexedTableData } from '../../backends/phrase/system.js';
import { defineTask } from '../../core/threads/task.js';
import { reorderingScorer, standardScorer } from '../../models/phrases/pair-scores.js';
import { PhraseIndex } from '../../models/phrases/phrase-index.js';
import type { SideData } from '../../models/source-line.js';
import type { Spelling } from '../tables/row-writer.js';
import { type TablePart, TableRows } from '../tables/table-rows.js';

export interface ExportContext {
  table: IndexedTableData;
  sides: { source: SideData; target: SideData };
  spellings: { source: Spelling; target: Spelling };
  /** Only the scores that Moses itself would give. */
  isPlain: boolean;
  /** The text to adapt to. */
  text?: { lines: string[]; words: Int32Array };
}

export interface ExportedRows {
  /** Whole gzip members, which can be joined. */
  phrases: Uint8Array;
  reordering: Uint8Array;
  count: number;
}

export const zipRows = (rows: Uint8Array): Uint8Array => gzipSync(rows, { level: 1, chunkSize: 2 ** 20 });

export default defineTask('export-rows', ({ table, sides, spellings, isPlain, text }: ExportContext) => {
  const { index, scorers, affinity } = isPlain
    ? { index: new PhraseIndex(table.index), scorers: [standardScorer, reorderingScorer()] }
    : tableScorers(table, sides);
  if (text) affinity?.beginDocument(text.lines, text.words);
  const rows = new TableRows(index, scorers, spellings, isPlain);
  return (parts: TablePart[]): ExportedRows => {
    rows.count = 0;
    for (const part of parts) rows.write(part);
    return { phrases: zipRows(rows.phrases.take()), reordering: zipRows(rows.reordering.take()), count: rows.count };
  };
});
