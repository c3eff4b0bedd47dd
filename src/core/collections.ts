export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item]);
}

export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

/** How often each item occurs, in order of first appearance. */
export function countEach<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The keys from the highest count to the lowest. Ties keep their order. */
export const commonestFirst = <Item>(counts: Map<Item, number>): Item[] =>
  [...counts].sort((first, second) => second[1] - first[1]).map(([item]) => item);

/** The first of the items with the highest score. There must be one. */
export const maxBy = <Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item =>
  items.reduce((best, item) => (scoreOf(item) > scoreOf(best) ? item : best));

/** The indexes of the `count` highest of `size` scores, highest first. Ties go to the lower index. */
export function highest(size: number, count: number, scoreOf: (index: number) => number): number[] {
  const best: number[] = [];
  for (let index = 0; index < size; index++) {
    const score = scoreOf(index);
    let rank = best.length;
    while (rank > 0 && scoreOf(best[rank - 1]) < score) rank--;
    if (rank >= count) continue;
    best.splice(rank, 0, index);
    if (best.length > count) best.pop();
  }
  return best;
}

const MAX_REMEMBERED = 10_000;

/** `compute`, run once for each key, in bounded memory. */
export function remembered<Value>(compute: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>();
  return (key) => {
    if (!values.has(key)) {
      if (values.size >= MAX_REMEMBERED) values.clear();
      values.set(key, compute(key));
    }
    return values.get(key) as Value;
  };
}
