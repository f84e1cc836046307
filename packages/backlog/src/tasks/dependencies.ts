import { didYouMean, oneLine } from '@cli-router/core/internal';
import { TaskFileError, type Draft } from './draft.js';
import { findTasks, slugOf } from './ids.js';
import { canRun } from './status.js';
import type { TaskHead } from './task.js';

/** For each draft, the ids of the tasks that it names. */
export function resolveDependencies(
  drafts: readonly Draft[],
  ids: readonly string[],
  warn: (message: string) => void,
): string[][] {
  const tasks = drafts.map((draft, at) => ({
    id: ids[at] ?? '',
    ownId: draft.ownId,
    title: draft.title,
    at,
    draft,
  }));
  const find = findTasks(tasks);
  const parts = new Map(
    tasks.flatMap(({ id, draft: { partIds = [] } }) => partIds.map((part) => [slugOf(part), id])),
  );

  return tasks.map(({ id: own, at, draft: { dependencies, status, line } }) => {
    const found = dependencies.flatMap(({ name, ifUnknown }) => {
      // Of several that share a name, the nearest one above is meant.
      const named = find(name);
      const whole = (
        named.findLast((task) => task.at < at) ??
        named.find((task) => task.at > at) ??
        named[0]
      )?.id;
      const id = whole ?? parts.get(slugOf(name));
      if (id !== undefined)
        return id === own && (whole === undefined || ifUnknown === 'ignore') ? [] : id;
      if (ifUnknown === 'ignore' || !canRun(status)) return [];
      const problem = `task '${own}' depends on '${oneLine(name, 60)}', which is not in the file.`;
      if (ifUnknown === 'refuse') throw new TaskFileError(problem + didYouMean(name, ids), line);
      warn(`${problem} It will not wait for that.`);
      return [];
    });
    return [...new Set(found)];
  });
}

/** A cycle among the tasks that could still run, with its first task at both ends. */
export function findCycle(tasks: readonly TaskHead[]): string[] | undefined {
  const open = tasks.filter(({ status }) => canRun(status));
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
