import { groupBy } from '../../core/collections.js';
import { oneFollowsOther } from './keyed/plurals.js';
import type { Message } from './message.js';

/**
 * Pairs the strings of a file with those of its translation, by key and plural form. A form that only the translation has
 * goes with the source's `other`, or its only form. A source that has no translation is paired with undefined.
 */
export function joinByKey<Item>(
  sources: Item[],
  targets: Item[],
  messageOf: (item: Item) => Pick<Message, 'key' | 'plural' | 'source'>,
  language: string = '',
): [source: Item, target: Item | undefined][] {
  const byKey = groupBy(targets, (target) => messageOf(target).key);
  const idOf = (item: Item, form = messageOf(item).plural?.form): string => JSON.stringify([messageOf(item).key, form]);
  const [sourceById, byId] = [sources, targets].map((items) => new Map(items.map((item) => [idOf(item), item])));
  const wordingFor = (source: Item): Item => {
    const other = messageOf(source).plural?.form === 'one' && sourceById.get(idOf(source, 'other'));
    return other && oneFollowsOther(messageOf(source).source, messageOf(other).source, language) ? other : source;
  };
  return sources.flatMap((source): [Item, Item | undefined][] => {
    const { key, plural } = messageOf(source);
    const [own, siblings] = [byId.get(idOf(source)), byKey.get(key) ?? []];
    if (siblings.length === 0) return [[source, own]];
    const added =
      (plural?.form ?? 'other') === 'other' ? siblings.filter((target) => !sourceById.has(idOf(target))) : [];
    return [...added, ...(own ? [own] : [])].map((target) => [wordingFor(source), target]);
  });
}
