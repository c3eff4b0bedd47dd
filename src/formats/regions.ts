import { localeOf } from '../text/language.js';
import { languageMatch, SAME_TAG, SIBLING_REGIONS } from './languages.js';
import type { LanguagePair, Unit, Variant } from './types.js';

/** A region that has not turned up in so many units is taken to be absent, so that a stream is not held whole. */
const MOST_HELD_UNITS = 100_000;

/** Another region stands in for the one asked for only in a file that lacks it: `pt-BR` is no `pt-PT` beside `pt-PT`. */
export async function* withoutSiblingRegions(
  batches: AsyncIterable<Unit[]>,
  { from, to }: LanguagePair,
): AsyncGenerator<Unit[]> {
  const requested = [from, to].filter((tag) => tag !== undefined);
  if (!requested.some((tag) => localeOf(tag)?.region)) return yield* batches;
  const seen = new Set<string | undefined>();
  const hasSeen = (tag: string, match: number): boolean =>
    [...seen].some((found) => languageMatch(tag, found) === match);
  function keepRequested(units: Unit[]): Unit[] {
    const present = requested.filter((tag) => hasSeen(tag, SAME_TAG));
    const isWanted = ({ language }: Variant): boolean =>
      requested.some((tag) => languageMatch(tag, language) > SIBLING_REGIONS) ||
      !present.some((tag) => languageMatch(tag, language) === SIBLING_REGIONS);
    return units.map((unit) => ({ ...unit, variants: unit.variants.filter(isWanted) }));
  }
  const held: Unit[][] = [];
  let count = 0;
  for await (const units of batches) {
    for (const { variants } of units) for (const { language } of variants) seen.add(language);
    held.push(units);
    count += units.length;
    const isOpen =
      count < MOST_HELD_UNITS && requested.some((tag) => hasSeen(tag, SIBLING_REGIONS) && !hasSeen(tag, SAME_TAG));
    if (!isOpen) yield* held.splice(0).map(keepRequested);
  }
  yield* held.map(keepRequested);
}
