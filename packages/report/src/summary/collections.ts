/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export function tally<Key extends string>(keys: readonly Key[]): Partial<Record<Key, number>> {
  const counts = [...groupBy(keys, (key) => key)].map(([key, group]) => [key, group.length]);
  return Object.fromEntries(counts) as Partial<Record<Key, number>>;
}

export function sum(numbers: readonly (number | null | undefined)[]): number {
  return numbers.reduce<number>((total, number) => total + (number ?? 0), 0);
}

/** The most that each may take, so that the small get all they want and the rest share equally. */
export function fairShare(wants: readonly number[], total: number): number {
  let left = total;
  for (const [index, want] of wants.toSorted((a, b) => a - b).entries()) {
    const share = left / (wants.length - index);
    if (want > share) return Math.floor(share);
    left -= want;
  }
  return Infinity;
}
