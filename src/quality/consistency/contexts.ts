import { groupBy } from '../../core/collections.js';
import { lowerCase } from '../../text/case.js';
import type { SegmentLabels } from '../../text/segments/segment.js';
import { type TokenText, withoutAccents } from './words.js';

/** Words in a key that tell what a string is for. Most keys differ, so the rest of one says nothing. */
const ROLE = /action|button|btn|verb|noun|adjective|title|heading|header|label|status|state|column|tab|menu/gi;

/** What a file says of a string's use. Strings of the same text may be translated differently if this differs. */
export const contextOf = ({ context, key }: SegmentLabels = {}): string =>
  context ?? key?.match(ROLE)?.join(' ').toLowerCase() ?? '';

/** A line without its case, spacing, punctuation and access key, which Chinese and Japanese put in brackets. */
export const wordingOf = ({ lines, list }: TokenText, line: number): string =>
  withoutAccents(lowerCase(lines[line], list.language))
    .replace(/[(（][_&]\w[)）]|[_&]/g, '')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();

/** Search keywords, as in `Mail;Inbox;Post;`, are given in several languages on purpose. */
export const isKeywordList = (line: string): boolean => /\S;\S[^;]{0,40};/.test(line);

/** The lines whose text stands in several contexts. The file itself says that they may mean different things. */
export function ambiguousLines(source: TokenText, lines: number[], labels?: readonly SegmentLabels[]): Set<number> {
  if (labels === undefined) return new Set();
  const groups = [...groupBy(lines, (line) => wordingOf(source, line)).values()];
  const isAmbiguous = (group: number[]): boolean => new Set(group.map((line) => contextOf(labels[line]))).size > 1;
  return new Set(groups.filter(isAmbiguous).flatMap((group) => group.filter((line) => contextOf(labels[line]) !== '')));
}
