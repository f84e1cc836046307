import fs from 'node:fs';
import path from 'node:path';
import {
  didYouMean,
  quoteShellWord,
  RouterError,
  shortCommit,
  workName,
} from '@cli-router/core/internal';
import { areStored, branchTip, type Git, type ListedWorktree } from '@cli-router/git/internal';
import { chooseSetup } from '@cli-router/workflow/internal';
import { recallConfig } from '../prepare/recall.js';
import { startedIn, type Backlog } from '../records/catalog.js';
import { holderOf } from '../records/holder.js';
import { lockBacklog } from '../records/open-backlog.js';
import { landedCommit, type BacklogState, type TaskRecord } from '../state/state.js';
import { standingsOf } from '../state/task-states.js';
import { closeTasks, withdrawnTasks } from './close-tasks.js';
import {
  commitsBetween,
  idsOf,
  tasksOf,
  type Choice,
  type Deliverer,
  type Delivery,
  type OwnWorktree,
  type WorkCommit,
} from './delivery.js';

export function backlogDeliverer(backlog: Backlog): Deliverer {
  const { id, state } = backlog;
  return {
    kind: 'backlog',
    id,
    dir: backlog.dir,
    isLive: backlog.live,
    follows: state.branch?.onto ?? undefined,
    hasChecked({ commit, task }) {
      const record = state.tasks.get(task ?? '');
      return landedCommit(record) === commit && !record?.isAmended;
    },
    delivery: (git) => backlogDelivery(git, state),
    choose: async ({ commits }, only) =>
      only
        ? chooseNamed(state, commits, only)
        : chooseReady(state, commits, await withdrawnTasks(backlog)),
    close: (merged) => closeTasks(backlog, merged),
    worktrees: (listed) => worktreesOf(backlog, listed),

    async checking({ config, env, cwd: here }) {
      const cwd = startedIn(backlog);
      const recalled = await recallConfig({ config, env, cwd }, backlog, cwd !== here);
      const { setup, checks = state.baseline ?? [] } = state.commands ?? {};
      return {
        cwd,
        env,
        config: recalled,
        noSandbox: state.session?.settings?.noSandbox,
        setup: setup?.command ?? chooseSetup({ cwd, config: recalled }, true)?.command,
        checks: checks.map(({ command }) => command),
      };
    },

    title([first, ...others]) {
      if (first && others.length === 0) return first.title;
      const from =
        state.source.kind === 'file' ? state.source.path : workName({ kind: 'backlog', id });
      return `${others.length + 1} tasks from ${from}`;
    },

    sideBranches: () =>
      [...state.tasks.values()].flatMap(({ head, branch }) =>
        branch === undefined ? [] : { name: branch, title: head.title, task: head.id },
      ),

    async discard(git, remove) {
      const open = await lockBacklog(backlog);
      try {
        const removed = await remove(backlogDeliverer({ ...backlog, state: open.state }));
        await holderOf(git, backlog).release();
        open.record({ type: 'backlog_discarded' });
        return removed;
      } finally {
        open.close();
      }
    },
  };
}

/** What is on a backlog's branch, each commit with its task. */
export async function backlogDelivery(
  git: Git,
  state: BacklogState,
): Promise<Delivery | undefined> {
  if (!state.branch) return undefined;
  const { name: branch, base, tip: recorded } = state.branch;
  // `gh pr merge` deletes the branch, and its tasks have yet to be marked done.
  const tip =
    (await branchTip(git, branch)) ?? ((await areStored(git, [recorded])) ? recorded : undefined);
  if (tip === undefined) return undefined;
  const commits = await commitsBetween(git, base, tip);
  const taskOf = await tasksByCommit(git, state, new Set(idsOf(commits)));
  const named = commits.map((each) => ({ ...each, task: taskOf.get(each.commit) ?? null }));
  return { branch, base, commits: named };
}

/**
 * A commit is a task's by its id. One that the user has amended or rebased has a new id, and is known
 * by what git keeps of the recorded commit: its author, the second of its writing, and its subject.
 */
async function tasksByCommit(
  git: Git,
  { landed, tasks }: BacklogState,
  present: ReadonlySet<string>,
): Promise<Map<string, string>> {
  const taskOf = new Map(landed.map((id) => [landedCommit(tasks.get(id)) ?? '', id]));
  const gone = [...taskOf.keys()].filter((commit) => !present.has(commit));
  const unknown = [...present].filter((commit) => !taskOf.has(commit));
  if (gone.length === 0 || unknown.length === 0) return taskOf;
  const format = ['--no-commit-header', '--format=%H %ae %at %s'];
  const args = ['rev-list', '--no-walk', '--ignore-missing', ...format, '--stdin'];
  const lines = await git.run(args, { input: `${[...gone, ...unknown].join('\n')}\n` });
  const origins = new Map(
    lines.split('\n').map((line) => [line.split(' ', 1).join(), line.slice(line.indexOf(' '))]),
  );
  for (const [commit, task] of [...taskOf].filter(([each]) => gone.includes(each))) {
    const rewritten = unknown.find(
      (other) => !taskOf.has(other) && origins.get(other) === origins.get(commit),
    );
    if (rewritten !== undefined) taskOf.set(rewritten, task);
  }
  return taskOf;
}

/** Every commit but those of tasks that are merged or withdrawn, that wait for the user, or that need one which does. */
function chooseReady(
  state: BacklogState,
  commits: readonly WorkCommit[],
  withdrawn: ReadonlyMap<string, string>,
): Choice {
  const { landed, tasks } = state;
  const present = new Set(tasksOf(commits));
  const waiting = new Map(withdrawn);
  for (const [id, task] of tasks) if (whyNotReady(task)) waiting.set(id, whyNotReady(task));
  const doubtful = doubtfulCommits(
    state,
    commits,
    [...waiting.keys()].some((id) => landed.includes(id) && !present.has(id)),
  );

  const unmerged = landed.filter((id) => tasks.get(id)?.progress !== 'merged');
  const reasons = new Map(waiting);
  for (const id of unmerged)
    if (!present.has(id)) reasons.set(id, 'its commit is no longer on the branch');
  // A task that was done again stands after those that need it. A map's iterator visits what is added.
  for (const needed of reasons.keys())
    for (const id of unmerged)
      if (!reasons.has(id) && tasks.get(id)?.head.depends_on.includes(needed))
        reasons.set(id, `it needs '${needed}'`);
  const ready = new Set(unmerged.filter((id) => !reasons.has(id)));
  return {
    commits: commits.filter((each) =>
      each.task === null ? !doubtful.includes(each) : ready.has(each.task),
    ),
    warnings: [
      ...unmerged
        .filter((id) => !ready.has(id))
        .map((id) => `Task '${id}' is left out, as ${reasons.get(id)}.`),
      ...doubtful.map(
        ({ commit }) =>
          `The commit ${shortCommit(commit)} is left out, as it may hold the work of a task that is not ready.`,
      ),
    ],
  };
}

/**
 * The commits of no known task that must not pass for the user's own. A task that is landing moves the
 * branch before its journal says so, and one that the user has squashed or reworded may be in any.
 */
function doubtfulCommits(
  { tasks, branch }: BacklogState,
  commits: readonly WorkCommit[],
  isTaskLost: boolean,
): WorkCommit[] {
  const mayLand = [...tasks.values()].some(
    ({ progress, landing }) => progress === 'running' || landing,
  );
  if (!isTaskLost && !mayLand) return [];
  const recorded = isTaskLost ? 0 : commits.findIndex(({ commit }) => commit === branch?.tip) + 1;
  return commits.slice(recorded).filter(({ task }) => task === null);
}

/** Why a task that has a commit on the branch waits for the user; empty if it does not. */
function whyNotReady({ head, progress, reworks }: TaskRecord): string {
  const accept = `cli-router accept ${quoteShellWord(head.id)}`;
  if (reworks)
    return `it was sent back, and its rework has not landed (${accept} takes it as it was)`;
  return progress === 'held' ? `it is held (${accept} takes it)` : '';
}

function chooseNamed(
  state: BacklogState,
  onBranch: readonly WorkCommit[],
  only: readonly string[],
): Choice {
  if (only.length === 0) throw new RouterError('usage', 'No task is chosen.');
  const chosen = new Set(only);
  const commits = [...mergedEarlier(state, onBranch), ...onBranch].filter(
    ({ task }) => task !== null && chosen.has(task),
  );
  const present = new Set(tasksOf(commits));
  const standings = standingsOf(state);
  for (const id of chosen) {
    const task = state.tasks.get(id);
    if (task && present.has(id) && whyNotReady(task))
      throw new RouterError('usage', `Task '${id}' cannot be merged, as ${whyNotReady(task)}.`);
    if (present.has(id)) continue;
    const standing = standings.get(id)?.state;
    throw new RouterError(
      'usage',
      standing === undefined
        ? `The backlog has no task '${id}'.${didYouMean(id, [...standings.keys()])}`
        : `Task '${id}' has no commit on the backlog's branch: its state is ${standing}.`,
    );
  }
  const isLeftOut = (id: string): boolean =>
    !chosen.has(id) && state.landed.includes(id) && state.tasks.get(id)?.progress !== 'merged';
  return {
    commits,
    warnings: [...chosen].flatMap((id) =>
      (state.tasks.get(id)?.head.depends_on ?? [])
        .filter(isLeftOut)
        .map((other) => `Task '${id}' depends on '${other}', which is left out.`),
    ),
  };
}

/** The user may have undone a merge, and the branch may have begun anew since. */
function mergedEarlier({ tasks }: BacklogState, onBranch: readonly WorkCommit[]): WorkCommit[] {
  const present = new Set(tasksOf(onBranch));
  return [...tasks.values()]
    .filter(({ progress, head }) => progress === 'merged' && !present.has(head.id))
    .sort((a, b) => Date.parse(a.endedAt ?? '') - Date.parse(b.endedAt ?? ''))
    .flatMap((task) => {
      const commit = landedCommit(task);
      return commit === undefined ? [] : { commit, title: task.head.title, task: task.head.id };
    });
}

function worktreesOf({ top, state }: Backlog, listed: readonly ListedWorktree[]): OwnWorktree[] {
  const cutOff = [...state.tasks.values()].filter(({ work, ending }) => work && !ending?.branch);
  return [...state.worktrees].flatMap((name) => {
    const dir = path.resolve(top, name);
    if (!fs.existsSync(dir))
      return listed.some((each) => each.dir === dir) ? [{ dir, unfinished: null }] : [];
    const head = cutOff.find(({ work }) => work?.worktree === name)?.head;
    return [{ dir, unfinished: head ? { task: head.id, title: head.title } : null }];
  });
}
