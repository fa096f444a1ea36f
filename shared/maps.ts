/** Node 20 has no `Map.groupBy` or `Map.prototype.getOrInsert`. */

export function getOrInsert<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

export function groupBy<T, K>(items: Iterable<T>, toKey: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const group = groups.get(toKey(item));
    if (group) group.push(item);
    else groups.set(toKey(item), [item]);
  }
  return groups;
}

/** Keeps the first item with each key. */
export function uniqueBy<T>(items: Iterable<T>, toKey: (item: T) => unknown): T[] {
  return [...groupBy(items, toKey).values()].map(([first]) => first);
}
