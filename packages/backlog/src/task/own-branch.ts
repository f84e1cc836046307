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
  if (tip !== undefined && !(await untouchedBranches(context, [task])).includes(name))
    return addBranch(git, name, commit);
  await git.run(['branch', '--force', '--no-track', '--', name, commit]);
  return name;
}

/** Deletes the own branches of tasks whose work has landed. One that git refuses can go later. */
export async function dropBranches(context: Context, tasks: readonly string[]): Promise<void> {
  if (tasks.length === 0 || !context.backlog.state.branch) return;
  for (const name of await untouchedBranches(context, tasks))
    await context.repository.git.ask(['branch', '-D', '--', name]);
}

/** After a kill the branch may exist under the usual name, though the journal has none. */
function nameOf({ backlog: { state } }: Context, task: string): string {
  return state.tasks.get(task)?.branch ?? `${branchOf(state).name}--${slugOf(task)}`;
}

/** The tasks' branches that are at a commit of ours. The user may have changed or checked out others. */
async function untouchedBranches(
  { repository, backlog: { state } }: Context,
  tasks: readonly string[],
): Promise<string[]> {
  const ours = new Set(tasks.flatMap((id) => state.tasks.get(id)?.commits ?? []));
  const format = '--format=%(objectname) %(refname:lstrip=2) %(worktreepath)';
  const listed = await repository.git.run([
    'for-each-ref',
    format,
    `refs/heads/${branchOf(state).name}--*`,
  ]);
  return listed
    .split('\n')
    .map((line) => line.split(' '))
    .flatMap(([tip = '', name = '', checkout]) => (ours.has(tip) && checkout === '' ? name : []));
}
