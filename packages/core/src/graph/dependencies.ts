import type { Stage } from '../config/types.js';

/** For each stage, those that it starts after. */
export type Dependencies = ReadonlyMap<string, readonly string[]>;

export function directDependencies(stages: readonly Stage[]): Dependencies {
  return new Map(
    stages.map(({ id, after }, index) => [id, after ?? [stages[index - 1]?.id ?? []].flat()]),
  );
}

export function ancestorsOf(id: string, dependencies: Dependencies): Set<string> {
  const found = new Set(dependencies.get(id));
  // Iterating a set also visits what is added on the way.
  for (const ancestor of found)
    for (const next of dependencies.get(ancestor) ?? []) found.add(next);
  return found;
}

/** The stages in an order in which each comes after its dependencies, less any that a cycle holds up. */
export function topologicalOrder(dependencies: Dependencies): string[] {
  const waiting = new Map<string, number>();
  const dependents = new Map([...dependencies.keys()].map((id) => [id, [] as string[]]));
  for (const [id, after] of dependencies) {
    const known = after.filter((other) => dependencies.has(other));
    waiting.set(id, known.length);
    for (const other of known) dependents.get(other)?.push(id);
  }
  const order = [...waiting].filter(([, count]) => count === 0).map(([id]) => id);
  for (const id of order) {
    for (const dependent of dependents.get(id) ?? []) {
      const left = (waiting.get(dependent) ?? 0) - 1;
      waiting.set(dependent, left);
      if (left === 0) order.push(dependent);
    }
  }
  return order;
}

/** One cycle, with its first stage repeated at the end. */
export function findCycle(dependencies: Dependencies): string[] | undefined {
  const free = new Set(topologicalOrder(dependencies));
  const isHeld = (id: string): boolean => dependencies.has(id) && !free.has(id);
  const trail = new Set<string>();
  let id = [...dependencies.keys()].find(isHeld);
  while (id !== undefined && !trail.has(id)) {
    trail.add(id);
    id = dependencies.get(id)?.find(isHeld);
  }
  return id === undefined ? undefined : [...[...trail].slice([...trail].indexOf(id)), id];
}
