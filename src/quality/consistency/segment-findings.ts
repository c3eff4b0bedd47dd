import { groupBy } from '../../core/collections.js';
import { withoutAccessKey } from '../../text/morphology/words.js';
import type { SegmentLabels } from '../../text/segments/segment.js';
import type { AlignedText } from './aligned-text.js';
import { contextOf, wordingOf } from './contexts.js';
import type { DocumentLines } from './measures.js';
import { renderingsOf, wholeLine } from './renderings.js';
import { commonPrefixLength, isSameWord } from './same-word.js';
import type { ConsistencyFinding } from './types.js';
import type { TokenText } from './words.js';

/** Endings often agree with something outside the segment, and a lone word may be a noun here and a verb there. */
const PRIORITY = { reworded: 0.95, loneWord: 0.5, inflected: 0.15 };

/** The lines of each source segment that a document has more than once, in one context and plural form. */
export function repeatedSegments(
  source: TokenText,
  { lines }: DocumentLines,
  labels?: readonly SegmentLabels[],
): number[][] {
  const textOf = (line: number): string =>
    withoutAccessKey(source.lines[line]).normalize('NFC').trim().replace(/\s+/g, ' ');
  const groups = groupBy(
    lines.filter((line) => /\p{L}/u.test(source.lines[line])),
    (line) => [textOf(line), contextOf(labels?.[line]), labels?.[line].plural?.count].join('\t'),
  );
  const repeated = [...groups.values()].filter(({ length }) => length > 1);
  // One plural form speaks for the others.
  const byText = groupBy(repeated, ([line]) => `${textOf(line)}\t${contextOf(labels?.[line])}`);
  return [...byText.values()].map(([first]) => first);
}

function differsInEndings(target: TokenText, one: number, other: number): boolean {
  const [first, second] = [one, other].map((line) => target.wordsIn(line).filter(({ isLexical }) => isLexical));
  return (
    first.length === second.length &&
    first.every((word, at) => isSameWord(word, second[at]) || commonPrefixLength(word.folded, second[at].folded) >= 3)
  );
}

/** The repeated segments that have more than one translation. An untranslated line is not one. */
export function checkSegments(text: AlignedText, document: string, repeated: number[][]): ConsistencyFinding[] {
  const { source, target } = text;
  return repeated.flatMap((lines): ConsistencyFinding[] => {
    const wordings = groupBy(lines, (line) => wordingOf(target, line));
    wordings.delete('');
    if (wordings.size < 2) return [];
    const groups = [...wordings.values()];
    const places = groups.map((members) => members.map((line) => wholeLine(text, line)));
    const isInflected = groups.every(([line]) => differsInEndings(target, groups[0][0], line));
    const isLone = source.wordsIn(lines[0]).filter(({ isLexical }) => isLexical).length === 1;
    const priority = PRIORITY[isInflected ? 'inflected' : isLone ? 'loneWord' : 'reworded'];
    const renderings = renderingsOf(places, target.lines);
    return [{ kind: 'segment', document, source: source.lines[lines[0]].trim(), renderings, priority }];
  });
}

/** The term findings that say more than that one repeated segment has several translations. */
export function beyondSegments(findings: ConsistencyFinding[], repeated: number[][]): ConsistencyFinding[] {
  const segmentOf = new Map(repeated.flatMap((lines) => lines.map((line) => [line + 1, lines])));
  return findings.filter(({ renderings }) => {
    const segments = new Set(renderings.flatMap(({ lines }) => lines.map((line) => segmentOf.get(line))));
    return segments.size > 1 || segments.has(undefined);
  });
}
