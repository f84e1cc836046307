import { changedFiles, changedPaths, commitTree, statOf, without } from '@cli-router/git/internal';
import { pathInTree } from '@cli-router/workflow/internal';
import { taskFileOf } from '../records/catalog.js';
import { holderOf } from '../records/holder.js';

import type { SavedWork } from '../state/entries.js';
import type { TaskWork } from '../state/state.js';

import type { TaskUses } from './context.js';

type Context = TaskUses<
  'backlog' | 'task' | 'repository' | 'options' | 'worktree' | 'secrets' | 'identity'
>;

/**
 * Commits what the task itself did in its worktree, on its base. No branch moves.
 * @param goesOn Its run will resume, and would redo a stage if any of that stage's files were gone.
 */
export async function saveWork(
  context: Context,
  { base, start = base }: TaskWork,
  { goesOn, planFiles }: { readonly goesOn: boolean; readonly planFiles: readonly string[] },
): Promise<SavedWork> {
  const { backlog, repository, options, worktree } = context;
  const { git } = repository;
  const end = await worktree.snapshot();
  const changed = await changedFiles(git, { from: base, to: end });
  const all = changed.map((file) => file.path);
  const sinceStart = start === base ? all : await changedPaths(git, { from: start, to: end });
  const inTree = (file: string | undefined): string | undefined =>
    file && pathInTree(repository, options, file);
  const taskFile = inTree(taskFileOf(backlog));
  const added = new Set(
    changed.filter(({ status }) => status === 'added').map((file) => file.path),
  );
  const plans = planFiles.map(inTree);
  // One that has been committed since is a file like any other.
  const made = backlog.state.madeByChecks.filter((file) => added.has(file));
  const [own, notOwn] = [new Set(sinceStart), new Set(goesOn ? [] : [...plans, ...made])];
  const isOfTasks = (file: string): boolean =>
 !goesOn && taskFile !== undefined && `${file}/`.startsWith(`${taskFile}/`);
  const leftOut = all.filter((file) => !own.has(file) || notOwn.has(file) || isOfTasks(file));

  const { to } = await without(git, { from: base, to: end }, leftOut);
  const commit = leftOut.length === all.length ? base : await commitTask(context, to, base);
  // Git lists a folder as a file only where that is a repository of its own.
  const submodules = changed
    .filter((file) => file.status !== 'deleted' && statOf(worktree.dir, file.path)?.isDirectory())
    .map((file) => file.path)
    .filter((name) => !leftOut.includes(name));
  const isTrimmed = leftOut.some(
    (file) => own.has(file) && !(added.has(file) && plans.includes(file)),
  );
  const saved = { commit, isTrimmed, submodules };
  backlog.record({ type: 'work_saved', task: context.task.id, saved });
  return saved;
}

/** One commit, titled as the task and authored by the user. A ref holds it until the task is merged. */
export async function commitTask(
  { repository: { git }, task, backlog, secrets, identity }: Context,
  tree: string,
  parent: string,
): Promise<string> {
  const trailers = [
    task.url && `Closes: ${task.url}`,
    `Task: ${task.id}`,
    `Backlog: ${backlog.id}`,
  ];
  const message = secrets.redact(`${task.title}\n\n${trailers.filter(Boolean).join('\n')}`);
  const commit = await commitTree(git, tree, { parent, message, identity });
  await holderOf(git, backlog).hold(commit);
  return commit;
}
