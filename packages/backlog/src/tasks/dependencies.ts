import { didYouMean, oneLine } from '@cli-router/core/internal';
import { TaskFileError, type Draft } from './draft.js';
import { slugOf } from './ids.js';
import type { TaskHead } from './task.js';

/** For each draft, the ids of the tasks that it names. */
export function resolveDependencies(
  drafts: readonly Draft[],
  ids: readonly string[],
  warn: (message: string) => void,
): string[][] {
  const exact = new Set(ids);
  const loose = new Map<string, string>();
  const parts = new Map<string, string>();
  ids.forEach((id, at) => {
    for (const name of [id, drafts[at]?.title ?? ''].map(slugOf))
      if (!loose.has(name)) loose.set(name, id);
    for (const part of drafts[at]?.partIds ?? []) parts.set(slugOf(part), id);
  });

  return drafts.map(({ dependencies, status, line }, at) => {
    const found = dependencies.flatMap(({ name, ifUnknown }) => {
      const whole = exact.has(name) ? name : loose.get(slugOf(name));
      const id = whole ?? parts.get(slugOf(name));
      if (id !== undefined)
        return id === ids[at] && (whole === undefined || ifUnknown === 'ignore') ? [] : id;
      if (ifUnknown === 'ignore' || status === 'done' || status === 'skipped') return [];
      const problem = `task '${ids[at] ?? ''}' depends on '${oneLine(name, 60)}', which is not in the file.`;
      if (ifUnknown === 'refuse') throw new TaskFileError(problem + didYouMean(name, ids), line);
      warn(`${problem} It will not wait for that.`);
      return [];
    });
    return [...new Set(found)];
  });
}

/** A cycle among the tasks that could still run, with its first task at both ends. */
export function findCycle(tasks: readonly TaskHead[]): string[] | undefined {
  const open = tasks.filter(({ status }) => status === 'open' || status === 'optional');
  const unvisited = new Map(open.map((task) => [task.id, [...task.depends_on]]));
  for (const { id } of open) {
    // A loop, since a chain of thousands would overflow the stack.
    const path = [id];
    const onPath = new Set(path);
    for (let last = path.at(-1); last !== undefined; last = path.at(-1)) {
      const next = unvisited.get(last)?.pop();
      if (next === undefined) {
        onPath.delete(last);
        path.pop();
      } else if (onPath.has(next)) {
        return [...path.slice(path.indexOf(next)), next];
      } else {
        onPath.add(next);
        path.push(next);
      }
    }
  }
  return undefined;
}
