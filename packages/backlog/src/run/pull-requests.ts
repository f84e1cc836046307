// What a start learns from the backlog's pull requests: which have ended, and what their reviews ask for.
import { oneLine, plainText, RouterError } from '@cli-router/core/internal';
import { areStored, branchTip, isAncestor } from '@cli-router/git/internal';
import { replaceFile } from '@cli-router/store/internal';
import { listFiles, logExcerpt } from '@cli-router/workflow/internal';
import { markDone } from '../deliver/close-tasks.js';
import { GitHubPullRequest, type FailedJob, type PullRequestNow } from '../deliver/github.js';
import { digestOfChange, filesOfChange, includesTask } from '../deliver/pull-request-plan.js';
import { warn } from '../records/open-backlog.js';
import type { PullRequestRecord } from '../state/entries.js';
import { landedCommit } from '../state/state.js';
import { discard } from './actions.js';
import type { BacklogContext } from './context.js';

/** A matrix of jobs often fails for one reason. */
const MOST_LOGS = 3;
const LONGEST_COMMENT = 8000;

/** A task of a pull request that is on the backlog's branch, and not merged. */
interface OpenTask {
  readonly id: string;
  readonly commit: string;
  /** The pull request has its change as that is now. */
  readonly isPushed: boolean;
  readonly isSentBack: boolean;
}

interface Feedback {
  readonly task: string;
  readonly keys: readonly string[];
  readonly text: string;
}

/** A pull request that cannot be read is a warning, and is read at the next start. The caller holds `landing`. */
export async function followPullRequests(context: BacklogContext): Promise<void> {
  const { backlog, options, repository, supervisor, signal } = context;
  const caller = { cwd: repository.git.cwd, env: options.env, supervisor, signal };
  for (const record of backlog.state.pullRequests.values()) {
    if (record.state !== 'open') continue;
    const github = new GitHubPullRequest(caller, record.url);
    try {
      const now = await github.read();
      const reading = { record, now, tasks: await openTasksOf(context, record) };
      if (now.state === 'open') {
        sendToTasks(context, record, await reviewOf(context, github, reading));
        sendToTasks(context, record, await failuresOf(context, github, reading));
        continue;
      }
      await (now.state === 'merged' ? settleMerged : settleClosed)(context, reading);
      backlog.record({
        type: 'pull_request_ended',
        branch: record.branch,
        state: now.state,
        base: now.base,
      });
    } catch (error) {
      if (!(error instanceof RouterError) || error.code === 'storage' || signal.aborted)
        throw error;
      warn(context, `${record.url} was not read in full: ${oneLine(error.message, 300)}`);
    }
  }
  await notePulls(context);
}

interface PullRequestReading {
  readonly record: PullRequestRecord;
  readonly now: PullRequestNow;
  /** In the order of their commits. */
  readonly tasks: readonly OpenTask[];
}

async function openTasksOf(
  { backlog: { state }, repository }: BacklogContext,
  { changes }: PullRequestRecord,
): Promise<OpenTask[]> {
  const tasks: OpenTask[] = [];
  for (const { task: id, digest } of changes) {
    if (id === null || !state.landed.includes(id)) continue;
    const task = state.tasks.get(id);
    const commit = landedCommit(task);
    if (commit === undefined || task?.progress === 'merged') continue;
    tasks.push({
      id,
      commit,
      isPushed: digest === (await digestOfChange(repository.git, commit)),
      isSentBack: task?.reworks !== undefined,
    });
  }
  return tasks;
}

async function settleMerged(
  context: BacklogContext,
  { record, now, tasks }: PullRequestReading,
): Promise<void> {
  const { backlog } = context;
  const { state } = backlog;
  if (state.pullRequests.has(now.base)) {
    warn(
      context,
      `${record.url} was merged into ${now.base}, so its tasks are settled once your own branch has them`,
    );
    return;
  }
  for (const { id } of tasks.filter(({ isPushed }) => !isPushed))
    warn(
      context,
      `task '${id}' has changed since it was pushed to ${record.url}, so it is still to be merged`,
    );
  const merged = tasks.filter(({ isPushed }) => isPushed);
  if (merged.length === 0) return;
  const ids = merged.map(({ id }) => id);
  const head = now.mergeCommit ?? now.head;
  // A task that was sent back goes on as a follow-up, and is marked when that is merged.
  const finished = merged.filter(({ isSentBack }) => !isSentBack).map(({ id }) => id);
  const { marked, warnings } = await markDone(backlog, finished);
  for (const warning of warnings) warn(context, warning);
  backlog.record({ type: 'pull_awaited', tasks: ids, commit: head });
  backlog.record({
    type: 'tasks_merged',
    tasks: ids,
    marked,
    into: state.branch?.onto ?? now.base,
    head,
  });
}

async function settleClosed(
  context: BacklogContext,
  { record, now, tasks }: PullRequestReading,
): Promise<void> {
  const { pullRequests, landed } = context.backlog.state;
  // GitHub closes a stacked pull request when the branch beneath it is deleted. That is nobody's verdict.
  if ((pullRequests.get(now.base)?.state ?? 'open') !== 'open') {
    warn(
      context,
      `${record.url} was closed with the one beneath it; 'cli-router merge --pr --each' opens it anew`,
    );
    return;
  }
  for (const { id, isPushed, isSentBack } of tasks.toReversed()) {
    const isElsewhere = [...pullRequests.values()].some(
      (other) => other.url !== record.url && other.state === 'open' && includesTask(other, id),
    );
    if (!isPushed || isSentBack || isElsewhere || !landed.includes(id)) continue;
    await discard(context, id);
    warn(context, `task '${id}' is dropped, as ${record.url} was closed`);
  }
}

/** Later tasks need the work of a merged one, so it stays on the backlog's branch until the user's has it. */
async function notePulls(context: BacklogContext): Promise<void> {
  const { backlog } = context;
  const { git } = context.repository;
  const { tasks, landed, branch } = backlog.state;
  const waiting = [...tasks].filter(([, task]) => task.awaitsPull !== undefined);
  if (waiting.length === 0) return;
  const tip = (branch?.onto ? await branchTip(git, branch.onto) : undefined) ?? 'HEAD';
  const pulled: string[] = [];
  for (const [id, { awaitsPull = '' }] of waiting)
    if (
      !landed.includes(id) ||
      ((await areStored(git, [awaitsPull])) && (await isAncestor(git, awaitsPull, tip)))
    )
      pulled.push(id);
  if (pulled.length > 0) backlog.record({ type: 'pull_awaited', tasks: pulled, commit: null });
  const rest = waiting.map(([id]) => id).filter((id) => !pulled.includes(id));
  if (rest.length > 0)
    warn(
      context,
      `these tasks are merged on the remote, and you have yet to pull them: ${listFiles(rest, 20)}`,
    );
}

/** A comment goes to the last task that changed its file, or else to the last of all. */
async function reviewOf(
  { repository }: BacklogContext,
  github: GitHubPullRequest,
  { record, now, tasks }: PullRequestReading,
): Promise<Feedback[]> {
  const unheard = now.comments.filter(({ id }) => !record.heard.includes(id));
  if (unheard.length === 0) return [];
  const files = new Map<string, string>();
  for (const { id, commit } of tasks)
    for (const file of await filesOfChange(repository.git, commit)) files.set(file, id);
  const feedback: Feedback[] = [];
  for (const { id, author, text, path, line } of unheard) {
    const task = files.get(path ?? '') ?? tasks.at(-1)?.id;
    if (task === undefined || !(await github.mayWrite(author))) continue;
    const place = path === null ? '' : `, on ${path}${line === null ? '' : `:${line}`}`;
    feedback.push({
      task,
      keys: [id],
      text: `In the review of its pull request, ${author} wrote${place}:\n${text.slice(0, LONGEST_COMMENT)}`,
    });
  }
  return feedback;
}

/** A failure on any commit but our last push is not the task's as it is now, and its log may be anybody's text. */
async function failuresOf(
  context: BacklogContext,
  github: GitHubPullRequest,
  { record, now, tasks }: PullRequestReading,
): Promise<Feedback[]> {
  const task = tasks.at(-1)?.id;
  if (task === undefined || now.head !== record.commit || tasks.some(({ isPushed }) => !isPushed))
    return [];
  // A job that is run again has a new id, and is the same failure.
  const keyOf = ({ workflow, name }: FailedJob): string => `${record.commit} ${workflow} ${name}`;
  const jobs = (await github.failedJobs(record.branch, record.commit)).filter(
    (job) => !record.heard.includes(keyOf(job)),
  );
  const parts: string[] = [];
  for (const job of jobs.slice(0, MOST_LOGS)) {
    const file = context.folder.path(context.folder.name([task, 'ci'], '.log'));
    replaceFile(file, context.secrets.redact(upToLastError(await github.jobLog(job))));
    parts.push(
      `The CI job '${oneLine(job.name, 100)}' failed on its pull request. Mend the cause. The job printed:\n\n${logExcerpt(file)}`,
    );
  }
  return parts.length === 0 ? [] : [{ task, keys: jobs.map(keyOf), text: parts.join('\n\n') }];
}

/** Every line of a job's log starts with its time, and what follows the last error is only cleaning up. */
function upToLastError(log: string): string {
  const lines = plainText(log)
    .replace(/^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z /gm, '')
    .split('\n');
  const last = lines.findLastIndex((line) => line.startsWith('##[error]'));
  return `${lines.slice(0, last === -1 ? undefined : last + 1).join('\n')}\n`;
}

/** What is for a task that this start leaves out waits for a start that does not. */
function sendToTasks(
  { backlog, limits, secrets }: BacklogContext,
  { branch }: PullRequestRecord,
  feedback: readonly Feedback[],
): void {
  if (limits.alone) return;
  for (const task of new Set(feedback.map((item) => item.task))) {
    if (limits.only && !limits.only.includes(task)) continue;
    const items = feedback.filter((item) => item.task === task);
    backlog.record({
      type: 'task_continued',
      task,
      text: secrets.redact(items.map(({ text }) => text).join('\n\n')),
    });
    backlog.record({ type: 'pull_request_heard', branch, keys: items.flatMap(({ keys }) => keys) });
  }
}
