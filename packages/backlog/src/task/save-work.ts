import { displayPath, plainText, RouterError, storing } from '@cli-router/core/internal';
import {
  changedEntries,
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
  type Git,
} from '@cli-router/git/internal';
import type { Caution } from '@cli-router/store/internal';
import {
  commitMessageIn,
  isGenerated,
  lastSaid,
  listFiles,
  pathInTree,
  type Receipt,
} from '@cli-router/workflow/internal';
import { taskFileOf } from '../records/catalog.js';
import { holderOf } from '../records/holder.js';
import type { SavedWork } from '../state/entries.js';
import type { TaskWork } from '../state/state.js';
import { slugOf } from '../tasks/ids.js';
import type { TaskHead } from '../tasks/task.js';
import type { TaskUses } from './context.js';
import { lastPlanOf } from './plan.js';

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
  const { backlog, worktree, task } = context;
  const snapshot = await worktree.snapshot();
  const { tree, kept, reserved } = await ownChange(context, work, snapshot, stop);
  const message = await commitMessage(
    context,
    work,
    stop.receipt && saidIn(stop.receipt, commitMessageIn),
  );
  const commit =
    kept.length === 0 ? work.base : await commitTask(context, { tree, parent: work.base, message });
  // Git lists a folder as a file only where that is a repository of its own.
  const submodules = kept
    .filter((file) => file.status !== 'deleted' && statOf(worktree.dir, file.path)?.isDirectory())
    .map((file) => file.path);
  const caution = await keepAsPatch(context, { from: work.base, to: snapshot }, reserved);
  const rescued = await worktree.rescue(task.id);
  const unsaved = rescued?.files.filter((file) => !isGenerated(file)) ?? [];
  if (rescued && unsaved.length > 0) {
    const where = displayPath(rescued.dir, context.options.cwd);
    const message = `task '${task.id}' left files that git ignores, which are kept in ${where}: ${listFiles(unsaved, 5)}`;
    backlog.record({ type: 'warning', message: context.secrets.redact(message) });
  }
  const saved = { commit, submodules, caution };
  backlog.record({ type: 'work_saved', task: task.id, saved });
  return saved;
}

/** The part of a snapshot of the task's worktree that goes into its commit. */
export async function ownChange(
  context: Context,
  { base, start = base }: Pick<TaskWork, 'base' | 'start'>,
  snapshot: string,
  stop: Stop,
): Promise<{ tree: string; kept: ChangedFile[]; reserved: string[] }> {
  const { git } = context.repository;
  const change = { from: base, to: snapshot };
  const changed = await changedFiles(git, change);
  const own = new Set(await changedPaths(git, { ...change, from: start }));
  // The agent may have run the checks itself, with the side effects that they always have.
  const { rewrittenByChecks } = context.backlog.state;
  for (const { path: file, after } of await changedEntries(git, change))
    if (rewrittenByChecks[file] === after.id && !stop.goesOn) own.delete(file);
  const reasonFor = (file: ChangedFile): string | undefined =>
    own.has(file.path) ? whyLeftOut(context, file, stop) : 'setup';
  const leftOut = changed.filter(reasonFor).map((file) => file.path);
  return {
    tree: (await without(git, change, leftOut)).to,
    kept: changed.filter((file) => reasonFor(file) === undefined),
    reserved: changed.filter((file) => reasonFor(file) === 'reserved').map((file) => file.path),
  };
}

/** The plan files of a task's run, from the top. */
export function plansOf(
  { repository, options }: TaskUses<'repository' | 'options'>,
  { plan_path }: Receipt,
): string[] {
  return [options.config.defaults.planFile, plan_path ?? []]
    .flat()
    .flatMap((file) => pathInTree(repository, options, file) ?? []);
}

/** What the agents that edited said last in a line of some kind. */
export function saidIn(
  { stages }: Receipt,
  read: (answer: string) => string | undefined,
): string | undefined {
  return lastSaid(
    stages.map((attempt) => ({ ...attempt, answer: attempt.artifacts.extracted })),
    read,
  );
}

/** `reserved` is the agent's own change to a file that no task may commit. */
function whyLeftOut(
  context: Context,
  { path: file, status }: ChangedFile,
  { goesOn, receipt }: Stop,
): 'plan' | 'check' | 'reserved' | undefined {
  if (goesOn) return undefined;
  const { backlog, repository, options } = context;
  const isIn = (name: string | null | undefined): boolean => {
    const inTree = name ? pathInTree(repository, options, name) : undefined;
    return inTree !== undefined && `${file}/`.startsWith(`${inTree}/`);
  };
  const isPlan = [options.config.defaults.planFile, receipt?.plan_path].some(isIn);
  if (isPlan && receipt?.stages.some(({ output_file }) => isIn(output_file)))
    return status === 'added' ? 'plan' : 'reserved';
  // A rework has no planner, and is given the plan of an earlier run.
  if (isPlan && status === 'added' && isIn(lastPlanOf(context)?.planPath)) return 'plan';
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
    (await readFileAt(git, id, file, Infinity))?.toString().replace(/\[[xX]\]/g, '[ ]');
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

/** What the agent gave, else the message of the version that it reworks, else the task's title. */
export async function commitMessage(
  { repository, task, backlog, secrets }: Context,
  { base, from }: Pick<TaskWork, 'base' | 'from'>,
  given: string | undefined,
): Promise<string> {
  if (given === undefined && from && from.commit !== base)
    return messageOfCommit(repository.git, from.commit);
  const trailers = [
    task.url && `Closes: ${task.url}`,
    `Task: ${task.id}`,
    `Backlog: ${backlog.id}`,
  ];
  return secrets.redact(
    `${withoutClosingWords(plainText(given ?? task.title), task)}\n\n${trailers.filter(Boolean).join('\n')}`,
  );
}

export async function messageOfCommit(git: Git, commit: string): Promise<string> {
  const args = ['log', '-1', '--no-show-signature', '--encoding=UTF-8', '--format=%B'];
  return (await git.run([...args, commit, '--'])).trim();
}

/** One commit, authored by the user. A ref holds it until the task is merged. */
export async function commitTask(
  { repository: { git }, backlog, identity }: TaskUses<'repository' | 'backlog' | 'identity'>,
  { tree, parent, message }: { tree: string; parent: string; message: string },
): Promise<string> {
  const commit = await commitTree(git, tree, { parent, message, identity });
  await holderOf(git, backlog).hold(commit);
  return commit;
}

const CLOSING_WORDS =
  /\b((?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+)((?:[\w.-]+\/[\w.-]+)?#\d+|GH-\d+|https?:\S+\/issues\/\d+)/gi;

/** GitHub would close issue 7 for "The fix #7 made is slow". Only the user's own "Fix #7" means that. */
function withoutClosingWords(text: string, { title, url }: TaskHead): string {
  return text.replace(CLOSING_WORDS, (whole, words: string, issue: string, at: number) =>
    at === 0 && url === undefined && title.startsWith(whole) ? whole : `${words}(${issue})`,
  );
}
