import type { Segment } from '../text/segments/segment.js';
import type { MarkedLines } from './marks.js';
import type { DocumentMark } from './types.js';

/** Neighbouring lines that are adapted to as one: a document, or a window of text that is unmarked or very long. */
export interface Passage {
  lines: string[];
  mark?: DocumentMark;
  segments?: Segment[];
}

export interface SegmentBatch extends MarkedLines {
  /** One for each line, if a file's format has parsed them. Otherwise the lines are plain text. */
  segments?: Segment[];
}

const WINDOW_LINES = 20;
const DOCUMENT_LINES = 500;
const PASSAGE_CHARACTERS = 50_000;
/** Enough work to hide a message's cost, and little enough that threads finish together. */
const SHARD_CHARACTERS = 6000;

const sameDocument = (one?: DocumentMark, other?: DocumentMark): boolean =>
  one?.id === other?.id && one?.genre === other?.genre;

/** Cuts a stream of lines into passages, and groups those into shards. Where the cuts fall depends on the text alone. */
export async function* shardPassages(
  batches: AsyncIterable<SegmentBatch> | Iterable<SegmentBatch>,
  leastCharacters: number = SHARD_CHARACTERS,
): AsyncGenerator<Passage[]> {
  let shard: Passage[] = [];
  let shardCharacters = 0;
  let passageCharacters = 0;
  for await (const { lines, marks, segments } of batches) {
    for (const [at, line] of lines.entries()) {
      const mark = marks?.[at];
      const open = shard.at(-1);
      const hasRoom =
        open && open.lines.length < (mark ? DOCUMENT_LINES : WINDOW_LINES) && passageCharacters < PASSAGE_CHARACTERS;
      if (!hasRoom || !sameDocument(open.mark, mark)) {
        if (shardCharacters >= leastCharacters) {
          yield shard;
          shard = [];
          shardCharacters = 0;
        }
        shard.push({ lines: [], mark, ...(segments && { segments: [] }) });
        passageCharacters = 0;
      }
      shard[shard.length - 1].lines.push(line);
      if (segments) shard[shard.length - 1].segments?.push(segments[at]);
      shardCharacters += line.length + 1;
      passageCharacters += line.length + 1;
    }
  }
  if (shard.length > 0) yield shard;
}

export const WINDOW_NOTE = `The text has no document marks, so it was adapted to in windows of ${WINDOW_LINES} lines`;

/** The search's memory grows with the line, so a longer one is translated in pieces. */
export const LONGEST_LINE = 5000;

/** Cuts at a sentence end if there is one, else at a space. */
export function cutLongLine(line: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (line.length - start > LONGEST_LINE) {
    const window = line.slice(start, start + LONGEST_LINE);
    const piece =
      /^.*(?:[.!?] |[。！？])/s.exec(window) ?? /^.*\s/s.exec(window) ?? /^.*[^\uD800-\uDBFF]/s.exec(window);
    pieces.push(piece?.[0] ?? window);
    start += pieces[pieces.length - 1].length;
  }
  return [...pieces, line.slice(start)];
}
