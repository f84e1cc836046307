import { displayPath, RouterError, storing } from '@cli-router/core/internal';
import {
  changedFiles,
  changedPaths,
  commitTree,
  move,
  only,
  readFileAt,
  statOf,
  without,
  writePatch,
  type Change,
  type ChangedFile,
} from '@cli-router/git/internal';
import type { Caution } from '@cli-router/store/internal';
import { listFiles, pathInTree, type Receipt } from '@cli-router/workflow/internal';
import { taskFileOf } from '../records/catalog.js';
import { holderOf } from '../records/holder.js';
import type { SavedWork } from '../state/entries.js';
import type { TaskWork } from '../state/state.js';
import { slugOf } from '../tasks/ids.js';
import type { TaskUses } from './context.js';

type Context = TaskUses<
  'backlog' | 'task' | 'repository' | 'options' | 'worktree' | 'folder' | 'secrets' | 'identity'
>;

/** How a task's run stands, as far as saving its work goes. */
export interface Stop {
  /** Its run will resume, and would redo a stage if any of that stage's files were gone. */
  readonly goesOn: boolean;
  readonly receipt: Receipt | undefined;
}

/** Commits what the task itself did in its worktree, on its base. No branch moves. */
export async function saveWork(context: Context, work: TaskWork, stop: Stop): Promise<SavedWork> {
  const { backlog, repository, worktree, task } = context;
  const { git } = repository;
  const { base, start = base } = work;
  const change = { from: base, to: await worktree.snapshot() };
  const changed = await changedFiles(git, change);
  const all = changed.map((file) => file.path);
  const own = new Set(start === base ? all : await changedPaths(git, { ...change, from: start }));
  const reasons = new Map(
    changed.map((file) => [
      file.path,
      own.has(file.path) ? whyLeftOut(context, file, stop) : 'setup',
    ]),
  );
  const leftOut = all.filter((file) => reasons.get(file) !== undefined);

  const { to } = await without(git, change, leftOut);
  const commit = leftOut.length === all.length ? base : await commitTask(context, to, base);
  // Git lists a folder as a file only where that is a repository of its own.
  const submodules = changed
    .filter((file) => file.status !== 'deleted' && statOf(worktree.dir, file.path)?.isDirectory())
    .map((file) => file.path)
    .filter((name) => !leftOut.includes(name));
  const isTrimmed = leftOut.some((file) => own.has(file) && reasons.get(file) !== 'plan');
  const reserved = leftOut.filter((file) => reasons.get(file) === 'reserved');
  const caution = await keepAsPatch(context, change, reserved);
  await worktree.rescue(task.id);
  const saved = { commit, isTrimmed, submodules, caution };
  backlog.record({ type: 'work_saved', task: task.id, saved });
  return saved;
}

/** `reserved` is the agent's own change to a file that no task may commit. */
function whyLeftOut(
  { backlog, repository, options }: Context,
  { path: file, status }: ChangedFile,
  { goesOn, receipt }: Stop,
): 'plan' | 'check' | 'reserved' | undefined {
  if (goesOn) return undefined;
  const isIn = (name: string | null | undefined): boolean => {
    const inTree = name ? pathInTree(repository, options, name) : undefined;
    return inTree !== undefined && `${file}/`.startsWith(`${inTree}/`);
  };
  const isPlan = [options.config.defaults.planFile, receipt?.plan_path].some(isIn);
  if (isPlan && receipt?.stages.some(({ output_file }) => isIn(output_file)))
    return status === 'added' ? 'plan' : 'reserved';
  if ((isPlan && status === 'added') || isIn(taskFileOf(backlog))) return 'reserved';
  // One that has been committed since is a file like any other.
  return status === 'added' && backlog.state.madeByChecks.includes(file) ? 'check' : undefined;
}

/** Keeps a change's part in some files, unless that only ticks boxes, which a merge does anyway. */
async function keepAsPatch(
  { repository: { git }, folder, task, secrets, options }: Context,
  change: Change,
  candidates: readonly string[],
): Promise<Caution | undefined> {
  const unticked = async (id: string, file: string): Promise<string | undefined> =>
    (await readFileAt(git, id, file))?.toString().replace(/\[[xX]\]/g, '[ ]');
  const files: string[] = [];
  for (const file of candidates)
    if ((await unticked(change.from, file)) !== (await unticked(change.to, file))) files.push(file);
  if (files.length === 0) return undefined;

  const name = folder.name([task.id, 'left-out'], '.patch');
  const output = { file: folder.path(name), redactor: secrets.redactor };
  const part = await only(git, change, files);
  await folder.fill([name], () => writePatch(git, part, output));
  const message = `Its change to ${listFiles(files, 5)} is left out of its commit, as no task may commit the task file or a plan. It is kept, for git apply, in ${displayPath(output.file, options.cwd)}`;
  return { code: 'left_out', message };
}

/** Saves the work of a task that an error has stopped. Returns where its files are, if git cannot take them. */
export async function saveAfterError(
  context: Context,
  work: TaskWork,
  stop: Stop,
): Promise<string | undefined> {
  const { worktree, task } = context;
  try {
    if (await worktree.reopen()) await saveWork(context, work, stop);
    return undefined;
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    const aside = `${worktree.dir}.unsaved-${slugOf(task.id)}-${Date.now()}`;
    storing(aside, () => move(worktree.dir, aside));
    return aside;
  }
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
