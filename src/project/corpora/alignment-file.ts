import { InputError } from '../../core/errors.js';
import { type ReadOptions, readLineBatches } from '../../core/read.js';
import { formatLinks, parseLinks } from '../../models/alignment/pharaoh.js';
import { splitTokenized } from '../../text/tokenize.js';
import { counted } from '../database/add-corpus.js';
import type { SegmentRow } from '../database/segment-row.js';

function attachLinks(rows: SegmentRow[], lines: string[], file: string, firstLine: number): void {
  for (const [index, row] of rows.entries()) {
    const [sourceLength, targetLength] = [splitTokenized(row.source).length, splitTokenized(row.target).length];
    const links = parseLinks(lines[index], sourceLength, targetLength, { file, line: firstLine + index });
    row.alignment = { links: formatLinks(links) };
  }
}

/** Gives each pair of `corpus` its checked line of a Pharaoh file. */
export async function* withAlignments(
  pairs: AsyncIterable<SegmentRow[]>,
  corpus: string,
  file: string,
  options: ReadOptions,
): AsyncGenerator<SegmentRow[]> {
  const batches = readLineBatches(file, options);
  let waiting: string[] = [];
  let pairCount = 0;
  let lineCount = 0;
  let lastFilledLine = 0;
  const readMore = async (): Promise<boolean> => {
    const { done, value: lines } = await batches.next();
    if (done) return false;
    const lastFilled = lines.findLastIndex((line) => line.trim() !== '');
    if (lastFilled >= 0) lastFilledLine = lineCount + lastFilled + 1;
    lineCount += lines.length;
    waiting = waiting.concat(lines);
    return true;
  };
  // A line too few or too many shifts the links off their pairs, so the counts are the better thing to report.
  let badLink: unknown;
  try {
    for await (const rows of pairs) {
      while (waiting.length < rows.length && (await readMore()));
      const lines = waiting.splice(0, rows.length);
      pairCount += rows.length;
      if (badLink || lines.length < rows.length) continue;
      try {
        attachLinks(rows, lines, file, pairCount - rows.length + 1);
      } catch (error) {
        badLink = error;
        continue;
      }
      yield rows;
    }
    while (await readMore()) waiting = [];
  } finally {
    await batches.return(undefined);
  }
  if (lineCount < pairCount || lastFilledLine > pairCount) {
    const message = `has ${counted(lineCount, 'line')}, but ${corpus} has ${counted(pairCount, 'pair')}`;
    throw new InputError(message, { file });
  }
  if (badLink) throw badLink;
}
