import { groupBy } from '../../core/collections.js';
import type { SegmentLabels } from '../../text/segments/segment.js';

/**
 * Pairs the strings of a file with those of its translation, by key and plural form. A form that only the translation has
 * goes with the source's `other`, or its only form. A source that has no translation is paired with undefined.
 */
export function joinByKey<Item>(
  sources: Item[],
  targets: Item[],
  labelsOf: (item: Item) => SegmentLabels | undefined,
): [source: Item, target: Item | undefined][] {
  const byKey = groupBy(targets, (target) => labelsOf(target)?.key);
  const idOf = (item: Item): string => JSON.stringify([labelsOf(item)?.key, labelsOf(item)?.plural?.form]);
  const ids = new Set(sources.map(idOf));
  const byId = new Map(targets.map((target) => [idOf(target), target]));
  return sources.flatMap((source): [Item, Item | undefined][] => {
    const { key, plural } = labelsOf(source) ?? {};
    const [own, siblings] = [byId.get(idOf(source)), byKey.get(key) ?? []];
    if (siblings.length === 0) return [[source, own]];
    const added = (plural?.form ?? 'other') === 'other' ? siblings.filter((target) => !ids.has(idOf(target))) : [];
    return [...added, ...(own ? [own] : [])].map((target) => [source, target]);
  });
}
