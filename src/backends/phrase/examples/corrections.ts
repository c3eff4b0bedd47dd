import { linkSource, linkTarget } from '../../../core/rows.js';
import type { ExamplePhrase } from '../../../models/memory/example-phrases.js';
import type { TableSetting } from './entries.js';

/** The first of the phrases from the document's own pairs, or else from any that were learnt. */
export const latestOf = (phrases: ExamplePhrase[]): ExamplePhrase | undefined =>
  phrases.find(({ example }) => example.kind === 'document') ?? phrases.find(({ example }) => example.kind === 'live');

/**
 * For each word of the sentence, the target words that a person has lately put for it in place of the tables' favourite.
 * Only a literal translation shows that; in a free one, other words are just another way to say it.
 */
export function correctionsOf(
  phrases: ExamplePhrase[],
  { known, isContentWord, targetId }: Omit<TableSetting, 'corrections'>,
  isContentTarget: (token: string) => boolean,
): string[][] {
  return isContentWord.map((isContent, at) => {
    const latest = isContent ? latestOf(phrases.filter(({ start, end }) => start <= at && at < end)) : undefined;
    if (!latest?.example.isLiteral) return [];
    const words = latest.links
      .filter((link) => linkSource(link) === at - latest.start)
      .map((link) => latest.target[linkTarget(link)])
      .filter(isContentTarget);
    const favourite = known.favourite(at);
    return words.some((word) => favourite?.includes(targetId(word))) ? [] : words;
  });
}
