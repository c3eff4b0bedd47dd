import { groupBy } from '../../core/collections.js';
import type { SegmentLabels } from '../../text/segments/segment.js';
import type { TokenText } from './words.js';

/** Words in a key that tell what a string is for. Most keys differ, so the rest of one says nothing. */
const ROLE = /action|button|btn|verb|noun|adjective|title|heading|header|label|status|state|column|tab|menu/gi;

/** What a file says of a string's use. Strings of the same text may be translated differently if this differs. */
export const contextOf = ({ context, key }: SegmentLabels = {}): string =>
  context ?? key?.match(ROLE)?.join(' ').toLowerCase() ?? '';

/** A line without its case, spacing, punctuation and access key, which Chinese and Japanese put in brackets. */
export function wordingOf(text: TokenText, line: number): string {
  const words = text.wordsIn(line).flatMap(({ folded }) => (/[\p{L}\p{N}]/u.test(folded) ? folded : []));
  const key = /[(（][_&](\w)[)）]/.exec(text.lines[line])?.[1].toLowerCase();
  return words.filter((_, at) => key === undefined || at !== words.lastIndexOf(key)).join(' ');
}

/** The lines whose text stands in several contexts. The file itself says that they may mean different things. */
export function ambiguousLines(source: TokenText, lines: number[], labels?: readonly SegmentLabels[]): Set<number> {
  if (labels === undefined) return new Set();
  const groups = [...groupBy(lines, (line) => wordingOf(source, line)).values()];
  const isAmbiguous = (group: number[]): boolean => new Set(group.map((line) => contextOf(labels[line]))).size > 1;
  return new Set(groups.filter(isAmbiguous).flatMap((group) => group.filter((line) => contextOf(labels[line]) !== '')));
}
