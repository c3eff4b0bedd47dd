import { groupBy } from '../../core/collections.js';
import { linkSource, linkTarget, packLink } from '../../core/rows.js';
import { DISCONTINUOUS, MONOTONE, SWAP } from '../phrases/record.js';
import type { Example } from './example.js';

const LONGEST_SOURCE = 8;
const LONGEST_TARGET = 12;

/** A translation that an example gives to the words `start … end` of a sentence. */
export interface ExamplePhrase {
  example: Example;
  start: number;
  end: number;
  target: string[];
  /** Within the phrase. */
  links: number[];
  /** Towards the phrase before it, and the one after. */
  orientations: [number, number];
}

/** The lowest and highest partner of each word of one side. An unlinked word has an empty range. */
function partnerRanges(
  length: number,
  links: number[],
  own: typeof linkSource,
  other: typeof linkSource,
): { lows: number[]; highs: number[] } {
  const [lows, highs] = [new Array<number>(length).fill(Number.POSITIVE_INFINITY), new Array<number>(length).fill(-1)];
  for (const link of links) {
    lows[own(link)] = Math.min(lows[own(link)], other(link));
    highs[own(link)] = Math.max(highs[own(link)], other(link));
  }
  return { lows, highs };
}

/** A function from an example's words `first … last` to their translations that agree with its links. */
function extractorOf(example: Example): (first: number, last: number, start: number) => ExamplePhrase[] {
  const { sourceTokens, targetTokens, links } = example;
  const ofSource = partnerRanges(sourceTokens.length, links, linkSource, linkTarget);
  const { lows, highs } = partnerRanges(targetTokens.length, links, linkTarget, linkSource);
  return (first, last, start) => {
    const low = Math.min(...ofSource.lows.slice(first, last + 1));
    const high = Math.max(...ofSource.highs.slice(first, last + 1));
    if (high < low || high - low >= LONGEST_TARGET) return [];
    for (let at = low; at <= high; at++) if (lows[at] < first || highs[at] > last) return [];
    const own = links.filter((link) => linkSource(link) >= first && linkSource(link) <= last);
    const before = (at: number): number =>
      (at < 0 ? first === 0 : first > 0 && highs[at] === first - 1)
        ? MONOTONE
        : lows[at] === last + 1
          ? SWAP
          : DISCONTINUOUS;
    const after = (at: number): number =>
      (lows[at] ?? sourceTokens.length) === last + 1
        ? MONOTONE
        : first > 0 && highs[at] === first - 1
          ? SWAP
          : DISCONTINUOUS;
    // A phrase may take in one unlinked word on each side.
    const froms = highs[low - 1] === -1 ? [low, low - 1] : [low];
    const tos = highs[high + 1] === -1 ? [high, high + 1] : [high];
    return froms.flatMap((from) =>
      tos.map(
        (to): ExamplePhrase => ({
          example,
          start,
          end: start + last - first + 1,
          target: targetTokens.slice(from, to + 1),
          links: own.map((link) => link - packLink(first, from)),
          orientations: [before(from - 1), after(to + 1)],
        }),
      ),
    );
  };
}

/** Every phrase pair of the examples whose source is in the sentence, in the order of the examples, but for lone function words. */
export function examplePhrases(tokens: string[], isContentWord: boolean[], examples: Example[]): ExamplePhrase[] {
  const places = groupBy(tokens.keys(), (at) => tokens[at]);
  const phrases: ExamplePhrase[] = [];
  for (const example of examples) {
    const { sourceTokens } = example;
    const extract = extractorOf(example);
    for (const [first, token] of sourceTokens.entries()) {
      for (const start of places.get(token) ?? []) {
        const longest = Math.min(LONGEST_SOURCE, tokens.length - start);
        for (let at = 0; at < longest && sourceTokens[first + at] === tokens[start + at]; at++) {
          if (at > 0 || isContentWord[start]) phrases.push(...extract(first, first + at, start));
        }
      }
    }
  }
  return phrases;
}
