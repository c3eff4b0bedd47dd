import { repairMarkers } from './repair.js';
import { type Code, MARKER, type Segment, withoutMarkers } from './segment.js';

/** A stretch of a segment that is translated on its own. */
export interface Piece {
  /** For the backend: without outer spaces, and without the breaks that merely wrap a sentence. Empty if it has no words. */
  text: string;
  /** As it stands in the segment. */
  source: string;
  /** The marker that ends it, unless it is the last. */
  end: string;
  /** Nothing in it is a marker, whatever it looks like. */
  isVerbatim?: boolean;
}

/** The end of a line of running text, as opposed to an item of a list. */
const UNFINISHED = /\S \S+ \S*[\p{L}\p{N},}]$/u;
const CONTINUATION = /^[“„«"(]?\p{Ll}|^[“„«"(]$/u;
const LOOKED_BACK = 80;

/** A single line feed that a sentence runs on across. */
function wrapsSentence({ kind, raw }: Code, before: string, after: string): boolean {
  const isOneLineFeed = kind === 'break' && (typeof raw !== 'string' || /^ *(?:\r?\n ?|<br.*)$/.test(raw));
  const line = before.slice(-LOOKED_BACK);
  return isOneLineFeed && UNFINISHED.test(line) && !line.includes('  ') && CONTINUATION.test(after);
}

export const withoutBreaks = (text: string): string => text.replace(/<br\d+\/>/g, ' ');

const pieceOf = (source: string, end: string): Piece => ({
  text: withoutMarkers(source).trim() === '' ? '' : withoutBreaks(source).trim(),
  source,
  end,
});

/** Cuts a segment between the branches of an ICU message, and at line breaks that end a sentence or an item. */
export function piecesOf({ text, codes, syntax }: Segment): Piece[] {
  if (codes.length === 0) return [{ text, source: text, end: '', isVerbatim: syntax.length === 0 }];
  const parts = text.split(MARKER);
  const pieces: Piece[] = [];
  let source = parts[0];
  for (const [at, code] of codes.entries()) {
    const before = parts.slice(Math.max(0, 2 * at - 4), 2 * at + 1).join('');
    const after = parts[2 * at + 2];
    if ((code.kind === 'break' || code.kind === 'branch') && !wrapsSentence(code, before, after)) {
      pieces.push(pieceOf(source, code.marker));
      source = after;
    } else source += code.marker + after;
  }
  return [...pieces, pieceOf(source, '')];
}

/** One coded text from the drafts of the pieces, with each marker of the source once and in its own piece. */
export function joinPieces(pieces: Piece[], drafts: string[]): string {
  return pieces
    .map(({ text, source, end, isVerbatim }, at) => {
      if (isVerbatim) return drafts[at];
      if (text === '' || drafts[at] === text || drafts[at].trim() === '') return source + end;
      const [lead, trail] = [source.length - source.trimStart().length, source.trimEnd().length];
      return source.slice(0, lead) + repairMarkers(source.trim(), drafts[at]) + source.slice(trail) + end;
    })
    .join('');
}
