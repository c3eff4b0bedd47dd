import { gzipSync } from 'node:zlib';
import { tableScorers } from '../../backends/phrase/features/list.js';
import { translationModel } from '../../backends/phrase/features/translation-model.js';
import type { IndexedTableData, Sides } from '../../backends/phrase/system.js';
import { defineTask } from '../../core/threads/task.js';
import { reorderingScorer } from '../../models/phrases/pair-scores.js';
import { PhraseIndex } from '../../models/phrases/phrase-index.js';
import type { Spelling } from '../tables/row-writer.js';
import { type TablePart, TableRows } from '../tables/table-rows.js';

export interface ExportContext {
  table: IndexedTableData;
  sides: Sides;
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
  const index = new PhraseIndex(table.index);
  const scorers = tableScorers(table, sides, isPlain ? [translationModel] : undefined);
  if (text) for (const scorer of scorers) scorer.beginDocument?.(text.lines, text.words);
  const reordering = reorderingScorer(isPlain ? undefined : index.orientationPrior());
  const rows = new TableRows(index, [...scorers, reordering], spellings, isPlain);
  return (parts: TablePart[]): ExportedRows => {
    rows.count = 0;
    for (const part of parts) rows.write(part);
    return { phrases: zipRows(rows.phrases.take()), reordering: zipRows(rows.reordering.take()), count: rows.count };
  };
});
