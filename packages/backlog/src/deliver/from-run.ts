import { fromSavedSettings, RouterError, workName } from '@cli-router/core/internal';
import { branchTip, type Git } from '@cli-router/git/internal';
import {
  chooseSetup,
  goneWorktreesOfRun,
  lockRun,
  readSavedRun,
  worktreesOfRun,
  type RunDetails,
} from '@cli-router/workflow/internal';
import { commitsBetween, type Deliverer } from './delivery.js';

/** @param isNamed The user gave this very run's id, and so may have its work even if it failed. */
export function runDeliverer(run: RunDetails, isNamed: boolean): Deliverer {
  const { id, branch, status } = run;
  const job: Deliverer = {
    kind: 'run',
    id,
    dir: run.dir,
    isLive: status === 'running',
    follows: undefined,
    // Its checks also saw the user's untracked files, which no commit has.
    hasChecked: () => readSavedRun(run.dir)?.progress?.git?.untracked === undefined,
    hasSucceeded: status === 'succeeded',

    async delivery(git) {
      const tip = branch === null ? undefined : await branchTip(git, branch);
      if (branch === null || tip === undefined) return undefined;
      const base = run.branch_base ?? (await baseByTree(git, run, tip));
      return { branch, base, commits: await commitsBetween(git, base, tip) };
    },

    choose({ commits }, only) {
      if (only) throw new RouterError('usage', `Run ${id} has no tasks to pick from.`);
      if (status === 'running') throw new RouterError('busy', `Run ${id} is still running.`);
      if (status === 'succeeded') return { commits, warnings: [] };
      const fact = `Run ${id}, the last on its branch, did not succeed, so its work may be unfinished.`;
      if (!isNamed) throw new RouterError('usage', `${fact} To take it anyway, name it.`);
      return { commits, warnings: [fact] };
    },

    checking(project) {
      const { request } = readSavedRun(run.dir) ?? {};
      const { noSandbox, setup } = request ? fromSavedSettings(request) : {};
      const passed = run.attempts
        .flatMap(({ checks = [] }) => checks)
        .filter(({ type, passed }) => type === 'command' && passed);
      return Promise.resolve({
        ...project,
        noSandbox,
        setup: chooseSetup({ ...project, setup }, true)?.command,
        checks: [...new Set(passed.map(({ description }) => description))],
      });
    },

    title: () => run.prompt.trim().split('\n', 1).join('') || workName(job),
    close: () => Promise.resolve({ task_file: null, marked: [], warnings: [] }),
    sideBranches: () => [],

    worktrees(listed) {
      const record = readSavedRun(run.dir)?.progress?.git;
      const unfinished = { task: null, title: 'Unfinished work' };
      return [
        ...worktreesOfRun(run.dir, record).map((dir) => ({ dir, unfinished })),
        ...goneWorktreesOfRun(listed, record).map((dir) => ({ dir, unfinished: null })),
      ];
    },

    async discard(_, remove) {
      const unlock = await lockRun(run);
      return remove(job).finally(unlock);
    },
  };
  return job;
}

/** A run without a journal noted only the tree under its own commits. */
async function baseByTree(git: Git, run: RunDetails, tip: string): Promise<string> {
  const tree = readSavedRun(run.dir)?.progress?.trees?.base;
  if (tree === undefined) return tip;
  const args = ['rev-list', '--first-parent', '--no-commit-header', '--format=%T %H', tip, '--'];
  const line = (await git.run(args)).split('\n').find((each) => each.startsWith(tree));
  if (line !== undefined) return line.slice(tree.length + 1);
  throw new RouterError('git', `${run.branch} no longer has the commit at which its run began.`);
}
