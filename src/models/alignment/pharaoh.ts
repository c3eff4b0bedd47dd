import { InputError, type Place } from '../../core/errors.js';
import { linkSource, linkTarget, packLink } from '../../core/rows.js';

/** The largest position that a packed link can hold on either side. */
const MAX_POSITION = 2 ** 15 - 1;

/** Reads a line of Pharaoh links such as `0-0 1-2` into sorted `packLink` values, each once. */
export function parseLinks(text: string, sourceLength: number, targetLength: number, place: Place = {}): number[] {
  const links = new Set<number>();
  for (const field of text.split(/[ \t]+/)) {
    if (field === '') continue;
    const match = /^(\d+)-(\d+)$/.exec(field);
    if (!match) throw new InputError(`"${field.slice(0, 40)}" is not a link such as 0-1`, place);
    const [source, target] = [Number(match[1]), Number(match[2])];
    if (source >= sourceLength || target >= targetLength) {
      const lengths = `${sourceLength} source and ${targetLength} target tokens`;
      throw new InputError(`link ${field} lies outside a pair of ${lengths} (positions count from 0)`, place);
    }
    if (Math.max(source, target) > MAX_POSITION) {
      throw new InputError(`link ${field} is past position ${MAX_POSITION}; split the line`, place);
    }
    links.add(packLink(source, target));
  }
  return [...links].sort((first, second) => first - second);
}

export function formatLinks(links: ArrayLike<number>): string {
  let line = '';
  for (let at = 0; at < links.length; at++)
    line += `${at > 0 ? ' ' : ''}${linkSource(links[at])}-${linkTarget(links[at])}`;
  return line;
}
