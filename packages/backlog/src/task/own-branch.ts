import { addBranch, branchTip } from '@cli-router/git';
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
  if (tip !== undefined && !(await isReplaceable(context, task, name)))
    return addBranch(git, name, commit);
  await git.run(['branch', '--force', '--no-track', '--', name, commit]);
  return name;
}

/** Deletes the task's own branch, if it has one, once its work has landed. */
export async function dropBranch(context: Context, task: string): Promise<void> {
  const name = nameOf(context, task);
  if (await isReplaceable(context, task, name))
    await context.repository.git.ask(['branch', '-D', '--', name]);
}

/** After a kill it may exist under the usual name, though the journal has none. */
function nameOf({ backlog: { state } }: Context, task: string): string {
  return state.tasks.get(task)?.branch ?? `${branchOf(state).name}--${slugOf(task)}`;
}

/** The user may have taken the branch up, to finish the task by hand. */
async function isReplaceable(
  { repository, backlog }: Context,
  task: string,
  name: string,
): Promise<boolean> {
  const format = '--format=%(worktreepath)|%(contents:body)';
  const shown = await repository.git.run(['for-each-ref', format, `refs/heads/${name}`]);
  return shown.startsWith('|') && shown.includes(`Task: ${task}\nBacklog: ${backlog.id}\n`);
}
