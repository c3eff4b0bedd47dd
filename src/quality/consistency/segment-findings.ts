import { groupBy } from '../../core/collections.js';
import type { DocumentLines } from './measures.js';
import { renderingsOf } from './renderings.js';
import type { ConsistencyFinding, TermOccurrence } from './types.js';
import type { TokenText } from './words.js';

const SEGMENT_PRIORITY = 0.95;

/** A line without its case, spacing and punctuation. */
function wordingOf(text: TokenText, line: number): string {
  const words: string[] = [];
  for (let token = text.lineStarts[line]; token < text.lineStarts[line + 1]; token++) {
    const { folded } = text.wordAt(token);
    if (/[\p{L}\p{N}]/u.test(folded)) words.push(folded);
  }
  return words.join(' ');
}

/** The lines of each source segment that a document has more than once. */
export function repeatedSegments(source: TokenText, { lines }: DocumentLines): number[][] {
  const groups = groupBy(lines, (line) => source.lines[line].normalize('NFC').trim().replace(/\s+/g, ' '));
  return [...groups].flatMap(([segment, members]) => (members.length > 1 && /\p{L}/u.test(segment) ? [members] : []));
}

/** The repeated segments that have more than one translation. An untranslated line is not one. */
export function checkSegments(
  source: TokenText,
  target: TokenText,
  document: string,
  repeated: number[][],
): ConsistencyFinding[] {
  const wholeLine = (line: number): TermOccurrence => ({
    line: line + 1,
    source: { start: 0, end: source.lines[line].length },
    target: { start: 0, end: target.lines[line].length },
  });
  return repeated.flatMap((lines): ConsistencyFinding[] => {
    const wordings = groupBy(lines, (line) => wordingOf(target, line));
    wordings.delete('');
    if (wordings.size < 2) return [];
    const places = [...wordings.values()].map((members) => members.map(wholeLine));
    const renderings = renderingsOf(places, target.lines);
    return [
      { kind: 'segment', document, source: source.lines[lines[0]].trim(), renderings, priority: SEGMENT_PRIORITY },
    ];
  });
}
