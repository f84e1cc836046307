import { isMapping, type KeyPath } from '../yaml/tree.js';

/** For `insert` and `swap`, the path ends with a list's index; `swap` is with the item after it. */
export type Change =
  | { readonly kind: 'set' | 'insert'; readonly path: KeyPath; readonly value: unknown }
  | { readonly kind: 'remove' | 'swap'; readonly path: KeyPath };

/** Sets a value, or removes it when it is `undefined`. */
export function assign(path: KeyPath, value: unknown): Change {
  return value === undefined ? { kind: 'remove', path } : { kind: 'set', path, value };
}

export function valueAt(data: unknown, path: KeyPath): unknown {
  return path.reduce<unknown>((value, key) => {
    if (Array.isArray(value)) return value[Number(key)];
    return isMapping(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, data);
}

/** What a change means, on plain data. The edited text must read back as exactly this. */
export function changeData(data: unknown, change: Change): unknown {
  const [key = '', ...rest] = change.path;
  if (rest.length > 0) {
    const child = valueAt(data, [key]);
    if (change.kind === 'remove' && child === undefined) return data;
    const value = changeData(child, { ...change, path: rest });
    return changeData(data, { kind: 'set', path: [key], value });
  }
  if (!Array.isArray(data)) {
    const entries = new Map(Object.entries(isMapping(data) ? data : {}));
    if ('value' in change) entries.set(String(key), change.value);
    else entries.delete(String(key));
    return Object.fromEntries(entries);
  }
  const items = data as unknown[];
  const index = Number(key);
  switch (change.kind) {
    case 'set':
      return items.with(index, change.value);
    case 'insert':
      return items.toSpliced(index, 0, change.value);
    case 'remove':
      return items.toSpliced(index, 1);
    case 'swap':
      return items.toSpliced(index, 2, items[index + 1], items[index]);
  }
}
