import type { TextRange } from './types.js';

export interface Excerpt {
  before: string;
  marked: string;
  after: string;
}

/** A range of a line with about `reach` characters on each side, cut between words where there are any. */
export function excerptOf(line: string, reach: number, { start, end }: TextRange = { start: 0, end: 0 }): Excerpt {
  const head = (text: string, length: number): string =>
    text.length <= length ? text : `${text.slice(0, length).replace(/ \S{0,20}$|[\ud800-\udbff]$/, '')}…`;
  const opening = line.slice(Math.max(0, start - reach), start);
  return {
    before: start <= reach ? opening : `…${opening.replace(/^\S{0,20} |^[\udc00-\udfff]/, '')}`,
    marked: head(line.slice(start, end), 3 * reach),
    after: head(line.slice(end), start === end ? 3 * reach : reach),
  };
}
