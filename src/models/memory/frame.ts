import { linkSource, linkTarget, packLink } from '../../core/rows.js';
import type { AlignedTokens } from './example.js';
import { distanceRows } from './similarity.js';

/** Words `start … end` of the sentence, which stand where the match has its words `from … to`. */
interface Difference {
  start: number;
  end: number;
  from: number;
  to: number;
}

/** A word of the match's translation with the sentence's words that it renders, or words that are still to translate. */
export type FramePart = { kept: string; sources: number[] } | { start: number; end: number };

const isPunctuation = (token: string): boolean => !/[\p{L}\p{N}]/u.test(token);

/** For each word of `stored`, its place in `tokens` along a shortest edit, or -1 if it is changed or dropped. */
function counterparts(tokens: string[], stored: string[]): number[] {
  const rows = distanceRows(tokens, stored);
  const places = stored.map(() => -1);
  for (let [own, other] = [tokens.length, stored.length]; own > 0 && other > 0; ) {
    const distance = rows[own][other];
    if (tokens[own - 1] === stored[other - 1]) places[--other] = --own;
    else if (distance === rows[own - 1][other] + 1) own--;
    else if (distance === rows[own][other - 1] + 1) other--;
    else [own, other] = [own - 1, other - 1];
  }
  return places;
}

function differencesOf(places: number[], length: number): Difference[] {
  const differences: Difference[] = [];
  let [start, from] = [0, 0];
  for (const [to, end] of [...places, length].entries()) {
    if (end < 0) continue;
    if (end > start || to > from) differences.push({ start, end, from, to });
    [start, from] = [end + 1, to + 1];
  }
  return differences;
}

/** A number or marker that each side has once translates itself and nothing else, whatever a small corpus suggests. */
function surerLinks({ sourceTokens, targetTokens, links }: AlignedTokens): number[] {
  const onlyPlace = (tokens: string[], token: string): number =>
    tokens.indexOf(token) === tokens.lastIndexOf(token) ? tokens.indexOf(token) : -1;
  const sure = sourceTokens.flatMap((token, at) => {
    const target = /\d/.test(token) && onlyPlace(sourceTokens, token) === at ? onlyPlace(targetTokens, token) : -1;
    return target < 0 ? [] : packLink(at, target);
  });
  const isApart = (link: number): boolean =>
    sure.every((other) => linkSource(other) !== linkSource(link) && linkTarget(other) !== linkTarget(link));
  return [...sure, ...links.filter(isApart)];
}

/**
 * The translation of a near match with a gap for each difference (Koehn and Senellart 2010). With `margin`, that many
 * words before each difference are translated again too, so that an article or preposition can agree.
 */
export function frameOf(tokens: string[], stored: AlignedTokens, margin: number): FramePart[] {
  const { sourceTokens, targetTokens } = stored;
  const links = surerLinks(stored);
  const places = counterparts(tokens, sourceTokens);
  const targetsOf = ({ from, to }: Difference): number[] =>
    links.filter((link) => linkSource(link) >= from && linkSource(link) < to).map(linkTarget);
  const sourcesOf = (target: number): number[] => links.filter((link) => linkTarget(link) === target).map(linkSource);
  const isFinalMark = ({ start, end }: Difference): boolean =>
    end === tokens.length && tokens.slice(start).every(isPunctuation);
  for (const { from } of differencesOf(places, tokens.length)) places.fill(-1, Math.max(0, from - margin), from);

  /** Kept words that must go too: they share a target word with a difference, or give new words a place. */
  const entangled = (difference: Difference): number[] => {
    const { start, end, from, to } = difference;
    const targets = targetsOf(difference);
    const needsPlace = targets.length === 0 && end > start && !isFinalMark(difference);
    const neighbour = to < places.length && !isPunctuation(sourceTokens[to]) ? to : from > 0 ? from - 1 : to;
    return (needsPlace ? [neighbour] : targets.flatMap(sourcesOf)).filter((word) => places[word] >= 0);
  };
  let differences: Difference[];
  for (;;) {
    differences = differencesOf(places, tokens.length);
    const words = differences.flatMap(entangled);
    if (words.length === 0) break;
    for (const word of words) places[word] = -1;
  }

  const slots: FramePart[][] = [
    ...targetTokens.map((kept, at) => [{ kept, sources: sourcesOf(at).map((word) => places[word]) }]),
    [],
  ];
  const gaps = differences.map((difference) => {
    const targets = targetsOf(difference);
    const [first, last] = [Math.min(...targets), Math.max(...targets)];
    for (const target of targets) slots[target] = [];
    // Unlinked words within a removed stretch belonged to it.
    const between = Array.from({ length: Math.max(0, last - first) }, (_, at) => first + at);
    if (between.every((at) => targets.includes(at) || sourcesOf(at).length === 0))
      for (const at of between) slots[at] = [];
    return { ...difference, place: Math.min(first, targetTokens.length) };
  });
  for (const { start, end, place } of gaps) if (end > start) slots[place].push({ start, end });
  return slots.flat();
}
