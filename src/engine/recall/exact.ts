import { countEach } from '../../core/collections.js';
import { flatten } from '../../formats/spacing.js';
import { contentsOf, type StoredPair } from '../../project/database/stored-pairs.js';
import { parseSegment, splitOuterSpace } from '../../text/segments/parse.js';
import { pluralRulesOf } from '../../text/segments/plurals.js';
import { repairMarkers } from '../../text/segments/repair.js';
import { type Content, compact, type Segment, textOfContent } from '../../text/segments/segment.js';
import { reuseTranslation, writeTranslation } from '../../text/segments/write.js';
import type { Memory } from './memory.js';

/** A stored translation of the very text of a segment. */
export interface ExactMatch {
  content: Content;
  /** A person confirmed it, so it is no chance match in a bulk corpus. */
  isConfirmed: boolean;
  /** Another translation of the same age and context is stored. */
  isDisputed: boolean;
  /** The two sources differ in tags or line breaks, which were placed anew. */
  isRefitted: boolean;
}

/** The line under which the memory knows a segment. */
const lineOf = ({ content }: Segment): string => flatten(textOfContent(content));

/** Equal for contents that differ only in how their files write tags. */
const shapeOf = (content: Content): string =>
  compact(splitOuterSpace(content).core)
    .map((part) => (typeof part === 'string' ? part : `\0${part.kind}\0`))
    .join('');

/** A pair with no plural form serves any, unless the language has several beside the singular. */
function hasPluralForm({ pluralCount }: StoredPair, { plural }: Segment, language: string): boolean {
  if (plural === undefined) return true;
  if (pluralCount !== null) return pluralCount === plural.count;
  const rules = pluralRulesOf(language);
  return plural.count === 1 || rules?.select(2) === rules?.select(5);
}

/** Context decides first, then confirmation and age. Neighbours only choose within an import, so that corrections win. */
function ranked(pairs: StoredPair[], segments: Segment[], at: number, memory: Memory): StoredPair[] {
  if (pairs.length < 2) return pairs;
  const { context = null, key = null } = segments[at];
  const isKeyKnown = key !== null && pairs.some((pair) => pair.key === key);
  const hasNeighbour = (pair: StoredPair, step: 1 | -1): number =>
    segments[at + step] && memory.neighbourOf(pair, step) === lineOf(segments[at + step]) ? 1 : 0;
  // Files that were imported together are no versions of one another, so the last word of each is a vote.
  const lastWords = new Map(pairs.map((pair) => [pair.corpus, `${pair.age} ${pair.target}`]));
  const votes = countEach(lastWords.values());
  const meritsOf = (pair: StoredPair): number[] => [
    +(pair.context === context),
    +(!isKeyKnown || pair.key === key || pair.key === null),
    +(pair.origin !== 'bulk'),
    pair.age,
    +(pair.key === key),
    hasNeighbour(pair, -1) + hasNeighbour(pair, 1),
    votes.get(`${pair.age} ${pair.target}`) ?? 0,
    pair.id,
  ];
  return pairs
    .map((pair) => ({ pair, merits: meritsOf(pair) }))
    .sort((one, other) => other.merits.map((merit, place) => merit - one.merits[place]).find(Boolean) ?? 0)
    .map(({ pair }) => pair);
}

function matchOf(pair: StoredPair, segment: Segment, language: string): Pick<ExactMatch, 'content' | 'isRefitted'> {
  const shape = shapeOf(segment.content);
  for (const stored of [contentsOf(pair), { source: [pair.source], target: [pair.target] }]) {
    const content = shapeOf(stored.source) === shape && reuseTranslation(segment, stored);
    if (content) return { content, isRefitted: false };
  }
  const { text } = parseSegment([pair.target], segment.syntax, { source: segment });
  const content = writeTranslation(segment, repairMarkers(segment.text, text), language);
  return { content, isRefitted: true };
}

/** The distinct stored translations of one of a passage's segments, best first. */
export function exactMatches(memory: Memory, segments: Segment[], at: number, language: string): ExactMatch[] {
  const segment = segments[at];
  const pairs = memory.withSource(lineOf(segment)).filter((pair) => hasPluralForm(pair, segment, language));
  const seen = new Set<string>();
  return ranked(pairs, segments, at, memory)
    .filter(({ target }) => seen.size < seen.add(target).size)
    .map((pair) => ({
      ...matchOf(pair, segment, language),
      isConfirmed: pair.origin !== 'bulk',
      isDisputed: pairs.some(
        ({ age, context, target }) => age === pair.age && context === pair.context && target !== pair.target,
      ),
    }));
}
