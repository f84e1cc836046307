import { RouterError } from '@cli-router/core/internal';
import { areStored, branchTip, type Git } from '@cli-router/git/internal';
import { readSavedRun, type RunDetails } from '@cli-router/workflow/internal';
import type { BacklogState } from '../state/state.js';
import type { BranchWork } from './find-work.js';

export interface WorkCommit {
  readonly commit: string;
  readonly title: string;
  /** `null` for a run's commit, and for one that a person added to the branch. */
  readonly task: string | null;
}

export interface OwnCommits {
  readonly branch: string;
  /** The oldest first. They are read from the branch, so what the user mended there counts. */
  readonly commits: readonly WorkCommit[];
}

/** `undefined` if its branch is gone, or was never made. */
export async function ownCommits(git: Git, work: BranchWork): Promise<OwnCommits | undefined> {
  const branch = work.kind === 'run' ? work.run.branch : work.backlog.state.branch?.name;
  const tip = branch ? ((await branchTip(git, branch)) ?? (await lastTip(git, work))) : undefined;
  if (!branch || tip === undefined) return undefined;
  const base =
    work.kind === 'run' ? await baseOfRun(git, work.run, tip) : work.backlog.state.branch?.base;
  const commits = await commitsBetween(git, base ?? tip, tip);
  return {
    branch,
    commits: work.kind === 'run' ? commits : withTasks(commits, work.backlog.state),
  };
}

/** `gh pr merge` deletes the branch, and its tasks have yet to be marked done. */
async function lastTip(git: Git, work: BranchWork): Promise<string | undefined> {
  const tip = work.kind === 'backlog' ? work.backlog.state.branch?.tip : undefined;
  return tip !== undefined && (await areStored(git, [tip])) ? tip : undefined;
}

async function commitsBetween(git: Git, base: string, tip: string): Promise<WorkCommit[]> {
  const format = ['--no-commit-header', '--format=%H %s', '--encoding=UTF-8'];
  const range = ['--first-parent', '--reverse', tip, `^${base}`, '--'];
  const lines = (await git.run(['rev-list', ...format, ...range])).split('\n').filter(Boolean);
  return lines.map((line) => {
    const end = line.indexOf(' ');
    return { commit: line.slice(0, end), title: line.slice(end + 1), task: null };
  });
}

/** Under the run's own commits lie the user's uncommitted work and what `worktree_setup` made. */
async function baseOfRun(git: Git, run: RunDetails, tip: string): Promise<string | undefined> {
  if (run.branch_base !== null) return run.branch_base;
  // Earlier releases noted only the tree.
  const tree = readSavedRun(run.dir)?.progress?.trees?.base;
  if (tree === undefined) return undefined;
  const args = ['rev-list', '--first-parent', '--no-commit-header', '--format=%T %H', tip, '--'];
  const line = (await git.run(args)).split('\n').find((each) => each.startsWith(tree));
  if (line !== undefined) return line.slice(tree.length + 1);
  throw new RouterError('git', `${run.branch} no longer has the commit at which its run began.`);
}

/** A commit that was amended or rebased is still known by its title. */
function withTasks(commits: readonly WorkCommit[], { landed, tasks }: BacklogState): WorkCommit[] {
  const byCommit = new Map(landed.map((id) => [tasks.get(id)?.ending?.commit, id]));
  const present = new Set(commits.map(({ commit }) => byCommit.get(commit)));
  const lost = landed.filter((id) => !present.has(id));
  const takeLost = (title: string): string | undefined => {
    const at = lost.findIndex((id) => tasks.get(id)?.head.title === title);
    return at === -1 ? undefined : lost.splice(at, 1)[0];
  };
  return commits.map((each) => ({
    ...each,
    task: byCommit.get(each.commit) ?? takeLost(each.title) ?? null,
  }));
}
