import { groupBy } from '../../core/collections.js';
import type { AlignedText } from './aligned-text.js';
import type { Rendering, TermOccurrence, TextRange } from './types.js';

export const textIn = (lines: readonly string[], line: number, range?: TextRange): string =>
  range ? lines[line - 1].slice(range.start, range.end) : '';

export const wholeLine = ({ source, target }: AlignedText, line: number): TermOccurrence => ({
  line: line + 1,
  source: { start: 0, end: source.lines[line].length },
  target: { start: 0, end: target.lines[line].length },
});

/** The commonest of `spellings`, and of those the shortest. */
export function usualSpelling(spellings: string[]): string {
  return [...groupBy(spellings, (spelling) => spelling).values()].reduce((best, group) =>
    (group.length - best.length || best[0].length - group[0].length) > 0 ? group : best,
  )[0];
}

/** A rendering for each group of occurrences in the translation `lines`, the commonest first. */
export function renderingsOf(groups: Iterable<TermOccurrence[]>, lines: readonly string[]): Rendering[] {
  return [...groups]
    .map((occurrences) => ({
      text: usualSpelling(occurrences.map(({ line, target }) => textIn(lines, line, target))),
      lines: [...new Set(occurrences.map(({ line }) => line))],
      occurrences,
    }))
    .sort((first, second) => second.occurrences.length - first.occurrences.length);
}
