import { addBranch, branchTip } from '@cli-router/git/internal';
import { branchOf } from '../run/branch.js';
import type { Uses } from '../run/context.js';
import { slugOf } from '../tasks/ids.js';

type Context = Uses<'backlog' | 'repository'>;

/** Puts work that did not land on the task's own branch, and returns the name of that. */
export async function keepOnBranch(
  context: Context,
  task: string,
  commit: string,
): Promise<string> {
  const { git } = context.repository;
  const name = nameOf(context, task);
  const tip = await branchTip(git, name);
  if (tip === commit) return name;
  if (tip !== undefined && (await replaceableBranches(context)).get(name) !== task)
    return addBranch(git, name, commit);
  await git.run(['branch', '--force', '--no-track', '--', name, commit]);
  return name;
}

/** Deletes the own branches of tasks whose work has landed. One that git refuses can go later. */
export async function dropBranches(context: Context, tasks: readonly string[]): Promise<void> {
  if (tasks.length === 0 || !context.backlog.state.branch) return;
  const landed = new Set(tasks);
  for (const [name, task] of await replaceableBranches(context))
    if (landed.has(task)) await context.repository.git.ask(['branch', '-D', '--', name]);
}

/** After a kill it may exist under the usual name, though the journal has none. */
function nameOf({ backlog: { state } }: Context, task: string): string {
  return state.tasks.get(task)?.branch ?? `${branchOf(state).name}--${slugOf(task)}`;
}

/** Each with its task. The user may have taken others up, to finish a task by hand. */
async function replaceableBranches({ repository, backlog }: Context): Promise<Map<string, string>> {
  const format = '--format=%(refname:lstrip=2) %(worktreepath)|%(contents:body)%00';
  const pattern = `refs/heads/${branchOf(backlog.state).name}--*`;
  const branches = new Map<string, string>();
  for (const shown of await repository.git.list(['for-each-ref', format, pattern])) {
    const [, name, task, id] =
      /^\n?(\S+) \|(?:.*\n)*?Task: (.*)\nBacklog: (.*)\n/.exec(shown) ?? [];
    if (name && task && id === backlog.id) branches.set(name, task);
  }
  return branches;
}
