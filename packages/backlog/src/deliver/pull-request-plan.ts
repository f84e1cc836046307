// Which commits go in which pull request, and on which base. It changes nothing but git's objects.
import { digest } from '@cli-router/core/internal';
import { areStored, type Git } from '@cli-router/git/internal';
import type { PullRequestPush, PullRequestRecord } from '../state/entries.js';
import type { BacklogState } from '../state/state.js';
import { slugOf } from '../tasks/ids.js';
import { tasksOf, type WorkCommit } from './delivery.js';
import { stack, type Clash } from './gather.js';

export interface PlannedPullRequest extends Omit<PullRequestPush, 'url'> {
  /** Its own, by their ids on the job's branch. */
  readonly commits: readonly WorkCommit[];
  /** The commits of other tasks that it needs, and that its base lacks. */
  readonly borrowed: readonly WorkCommit[];
  /** The open pull request that it is. If that has `commit` already, there is nothing to push. */
  readonly recorded: PullRequestRecord | undefined;
}

export interface PlanRequest {
  readonly state: Pick<BacklogState, 'tasks' | 'pullRequests'>;
  /** The job's branch, and all its commits that the current branch lacks. */
  readonly branch: string;
  readonly unmerged: readonly WorkCommit[];
  /** Those that a plain merge would bring, and those that were asked for. */
  readonly ready: readonly WorkCommit[];
  readonly chosen: readonly WorkCommit[];
  readonly isPartial: boolean;
  readonly each: boolean;
  readonly base: string | null;
}

export interface Plan {
  /** One that is stacked on another comes after it. */
  readonly pullRequests: readonly PlannedPullRequest[];
  readonly warnings: readonly string[];
}

/** Work that another pull request can be stacked on. */
interface Layer extends Pick<PullRequestPush, 'branch' | 'commit'> {
  /** Its own tasks, and those beneath it. */
  readonly tasks: ReadonlySet<string>;
}

type Group = Pick<PlannedPullRequest, 'branch' | 'commits' | 'recorded'>;

const DIFF_TREE = ['diff-tree', '-r', '-z', '--root', '--no-commit-id'];

export async function planPullRequests(
  git: Git,
  request: PlanRequest,
): Promise<Plan | { clash: Clash }> {
  const warnings: string[] = [];
  const layers = await openLayers(git, request);
  const pullRequests: PlannedPullRequest[] = [];
  for (const group of await groupCommits(git, request, warnings)) {
    const planned = await placeGroup(git, request, group, layers);
    if ('clash' in planned) return planned;
    addLayer(layers, planned, planned.borrowed);
    pullRequests.push(planned);
  }
  return { pullRequests, warnings };
}

/** Tells one version of a task from the next. It changes on a replay only if the same files did. */
export async function digestOfChange(git: Git, commit: string): Promise<string> {
  const files = await git.list([...DIFF_TREE, '--no-renames', commit]);
  return digest(files.join('\0'), 16);
}

export async function filesOfChange(git: Git, commit: string): Promise<string[]> {
  return git.list([...DIFF_TREE, '--name-only', commit]);
}

export function includesTask({ changes }: PullRequestPush, task: string | null): boolean {
  return task !== null && changes.some((change) => change.task === task);
}

/** The open pull requests, by each of their tasks. */
async function openLayers(git: Git, { state }: PlanRequest): Promise<Map<string, Layer>> {
  const layers = new Map<string, Layer>();
  for (const record of state.pullRequests.values()) {
    if (record.state === 'open' && (await areStored(git, [record.commit])))
      addLayer(layers, record);
  }
  return layers;
}

function addLayer(
  layers: Map<string, Layer>,
  { branch, commit, base, changes }: Omit<PullRequestPush, 'url'>,
  borrowed: readonly WorkCommit[] = [],
): void {
  const own = tasksOf(changes);
  const beneath = [...layers.values()].find((layer) => layer.branch === base)?.tasks ?? [];
  const layer = { branch, commit, tasks: new Set([...beneath, ...tasksOf(borrowed), ...own]) };
  for (const task of own) layers.set(task, layer);
}

/** A task that has a pull request stays in it, whichever kind is asked for now. */
async function groupCommits(git: Git, request: PlanRequest, warnings: string[]): Promise<Group[]> {
  const { state, branch: own, unmerged, ready, chosen, each, isPartial } = request;
  const records = [...state.pullRequests.values()];
  const openOf = (task: string | null): PullRequestRecord | undefined =>
    records.find((record) => record.state === 'open' && includesTask(record, task));
  const touched = new Set(chosen.map(({ task }) => openOf(task)));
  const fresh = tasksOf(chosen).filter((task) => !openOf(task));
  // Each choice of tasks has a branch of its own, so that it does not replace another.
  const batch = isPartial ? `${own}-${digest(fresh.join('\n'), 7)}` : own;

  const branches = new Map<string, string>();
  for (const { commit, task, title } of chosen.filter((work) => !openOf(work.task))) {
    const change = await digestOfChange(git, commit);
    const merged = records.find(
      (record) =>
        record.state === 'merged' &&
        record.changes.some((old) => old.task === task && old.digest === change),
    );
    if (merged)
      warnings.push(
        `'${task ?? title}' is left out, as ${merged.url} has merged it into ${merged.base ?? ''}.`,
      );
    else if (!each) branches.set(commit, batch);
    else if (task !== null) branches.set(commit, branchFor(own, task));
    else warnings.push(`Your commit '${title}' is left out, as it belongs to no task.`);
  }
  for (const branch of new Set(branches.values())) touched.add(state.pullRequests.get(branch));
  for (const { commit, task } of [...ready, ...chosen]) {
    const record = openOf(task);
    if (record && touched.has(record)) branches.set(commit, record.branch);
  }

  const groups = new Map<string, WorkCommit[]>();
  for (const work of unmerged) {
    const branch = branches.get(work.commit);
    if (branch !== undefined) groups.set(branch, [...(groups.get(branch) ?? []), work]);
  }
  return Array.from(groups, ([branch, commits]) => {
    const record = state.pullRequests.get(branch);
    return { branch, commits, recorded: record?.state === 'open' ? record : undefined };
  });
}

function branchFor(own: string, task: string): string {
  const slug = slugOf(task);
  return `${own}-pr-${slug}${slug === task.toLowerCase() ? '' : `-${digest(task, 7)}`}`;
}

/** A task needs those that it depends on, and any earlier one without which its change does not apply. */
async function placeGroup(
  git: Git,
  { state, unmerged, ready, chosen, base }: PlanRequest,
  group: Group,
  layers: ReadonlyMap<string, Layer>,
): Promise<PlannedPullRequest | { clash: Clash }> {
  const { commits, recorded } = group;
  const own = new Set(tasksOf(commits));
  const start = await git.ask(['merge-base', 'HEAD', commits[0]?.commit ?? 'HEAD']);
  const end = unmerged.findIndex(({ commit }) => commit === commits.at(-1)?.commit);
  // What the remote has merged may be missing here, until the user pulls it.
  const earlier = unmerged
    .slice(0, end)
    .filter(({ task }) => task !== null && !own.has(task))
    .filter(({ task }) => layers.has(task ?? '') || state.tasks.get(task ?? '')?.awaitsPull);
  const dependencies = new Set(
    [...own].flatMap((task) => state.tasks.get(task)?.head.depends_on ?? []),
  );
  const needed = new Set(
    earlier.filter(({ task }) => dependencies.has(task ?? '') && layers.has(task ?? '')),
  );
  // A task that has a pull request may have a newer version here, which is held.
  const readyTasks = new Set(tasksOf([...ready, ...chosen]));
  const mayLeave = ({ task }: WorkCommit): boolean =>
    readyTasks.has(task ?? '') || state.tasks.get(task ?? '')?.awaitsPull !== undefined;

  for (;;) {
    const layer = earlier
      .flatMap((work) => (needed.has(work) ? (layers.get(work.task ?? '') ?? []) : []))
      .findLast(({ branch }) => branch !== group.branch);
    const borrowed = earlier.filter(
      (work) => needed.has(work) && mayLeave(work) && !layer?.tasks.has(work.task ?? ''),
    );
    const ids = new Set([...borrowed, ...commits].map(({ commit }) => commit));
    const all = unmerged.filter(({ commit }) => ids.has(commit));
    const stacked = await stack(git, all, layer?.commit ?? start);
    if ('clash' in stacked) {
      const others = earlier.filter((work) => !needed.has(work));
      const cause = await lastToChange(git, others, stacked.clash.files);
      if (!cause) return stacked;
      needed.add(cause);
      continue;
    }
    const changes = [];
    for (const { task, commit } of commits)
      changes.push({ task, digest: await digestOfChange(git, commit) });
    const planned = {
      ...group,
      borrowed,
      changes,
      base: layer?.branch ?? base,
      commit: stacked.tip,
    };
    return recorded && (await isUpToDate(git, recorded, planned, layer))
      ? { ...planned, commit: recorded.commit }
      : planned;
  }
}

/** A push only because the base has moved would dismiss approvals, and run CI again for nothing. */
async function isUpToDate(
  git: Git,
  recorded: PullRequestRecord,
  planned: PlannedPullRequest,
  layer: Layer | undefined,
): Promise<boolean> {
  return (
    recorded.base === planned.base &&
    JSON.stringify(recorded.changes) === JSON.stringify(planned.changes) &&
    planned.borrowed.length === 0 &&
    (await areStored(git, [recorded.commit])) &&
    (!layer || (await git.ask(['merge-base', layer.commit, recorded.commit])) === layer.commit)
  );
}

async function lastToChange(
  git: Git,
  commits: readonly WorkCommit[],
  files: readonly string[],
): Promise<WorkCommit | undefined> {
  for (const work of commits.toReversed())
    if ((await filesOfChange(git, work.commit)).some((file) => files.includes(file))) return work;
  return undefined;
}
