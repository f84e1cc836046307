import {
  codeOf,
  messageOf,
  oneLine,
  RouterError,
  shortCommit,
  workName,
  type Config,
  type Place,
} from '@cli-router/core/internal';
import { findProgram } from '@cli-router/engine/internal';
import { areStored, isAncestor, type Git, type Repository } from '@cli-router/git/internal';
import { learnSecrets, Secrets, secretsIn } from '@cli-router/workflow/internal';
import { findBacklog, type Backlog } from '../records/catalog.js';
import { submitRequest } from '../records/inbox.js';
import { notePullRequest } from '../records/run-pull-request.js';
import { emptyState } from '../state/state.js';
import { checkCombination } from './check-combination.js';
import { tasksOf, type Deliverer, type WorkCommit } from './delivery.js';
import { findDeliverer } from './find.js';
import { gather, missingOf, type Clash } from './gather.js';
import { createPullRequest, GitHubPullRequest } from './github.js';
import type { MergeOptions } from './merge.js';
import { planPullRequests, type PlannedPullRequest } from './pull-request-plan.js';
import { findDestination, push, remoteTip, type Caller, type Destination } from './remote.js';
import { withRepository } from './repository.js';

export interface PullRequestOptions extends MergeOptions {
  /** Gives the text of one, as Markdown. It is called before that one is pushed. */
  readonly describe: (
    work: Pick<Deliverer, 'kind' | 'id'> & { readonly tasks: readonly string[] },
  ) => Promise<string> | string;
  /** Opens one for each task of a backlog. */
  readonly each?: boolean | undefined;
  readonly draft?: boolean | undefined;
}

/** What became of one pull request. */
export interface PushedPullRequest {
  /** Its name on the remote. */
  readonly branch: string;
  /** The branch that it is to be merged into; `null` for the repository's default. */
  readonly base: string | null;
  readonly commits: readonly WorkCommit[];
  /** `null` if it was refused before it was opened. */
  readonly url: string | null;
  readonly result: 'opened' | 'updated' | 'unchanged' | 'refused';
  /** Why it was refused. Nothing was then pushed to it. */
  readonly refusal: string | null;
}

/** `branch`, `commits`, `url` and `was_open` are those of the first of `pull_requests`. */
export interface PullRequest
  extends Pick<Deliverer, 'kind' | 'id'>, Pick<PushedPullRequest, 'branch' | 'commits' | 'url'> {
  readonly remote: string;
  readonly was_open: boolean;
  readonly pull_requests: readonly PushedPullRequest[];
  /** If set, nothing was pushed. */
  readonly clash: Clash | null;
  readonly warnings: readonly string[];
}

interface Publishing {
  /** No check has seen its files as they are. */
  readonly isUnchecked: boolean;
  readonly options: PullRequestOptions;
  readonly job: Deliverer;
  /** `undefined` for a run. */
  readonly backlog: Backlog | undefined;
  readonly git: Git;
  readonly caller: Caller;
  readonly destination: Destination;
}

const LONGEST_TITLE = 100;
const LONGEST_BODY = 65_000;
/** What lies between these is ours to replace. What people write around them stays. */
const TEXT_START = '<!-- cli-router -->';
const TEXT_END = '<!-- /cli-router -->';

/**
 * Pushes what `mergeWork` would bring, and opens a pull request for it through `gh`, or one for each
 * task. A task that has one already has it brought up to date. The user's uncommitted work, which lies
 * under a run's commits, is never pushed. The checkout is not touched.
 * @throws {RouterError} if there is nothing to push, or git or gh fails.
 */
export async function openPullRequest(options: PullRequestOptions): Promise<PullRequest> {
  const { only, each = false } = options;
  const job = findDeliverer(options);
  const backlog = job.kind === 'backlog' ? findBacklog(options, job.id) : undefined;
  if (each && !backlog)
    throw new RouterError('usage', `Run ${job.id} has no tasks, so leave out --each.`);
  if (findProgram('gh', options) === undefined)
    throw new RouterError('not_installed', "A pull request needs gh, GitHub's CLI, on PATH.");

  return withRepository(options, async (repository, supervisor) => {
    const { git } = repository;
    const caller = { ...options, cwd: git.cwd, supervisor };
    const gathered = await gather(git, job, only);
    const nothingLeft = (warnings: readonly string[]): RouterError =>
      new RouterError(
        'usage',
        [`Nothing of ${workName(job)} is left to merge.`, ...warnings].join('\n'),
      );
    if (gathered.missing.length === 0) throw nothingLeft(gathered.warnings);
    await refuseSecrets(repository, options, job, gathered.missing);
    const destination = await findDestination(git, caller);
    const onBranch = await missingOf(git, (await job.delivery(git))?.commits ?? []);
    const isOnBranch = new Set(onBranch.map(({ commit }) => commit));
    const plan = await planPullRequests(git, {
      state: backlog?.state ?? emptyState(),
      branch: gathered.branch,
      // `only` may name a task of an earlier branch, whose merge the user has undone.
      unmerged: [...gathered.missing.filter(({ commit }) => !isOnBranch.has(commit)), ...onBranch],
      ready: only ? (await gather(git, job, undefined)).missing : [],
      chosen: gathered.missing,
      isPartial: only !== undefined,
      each,
      base: destination.base,
    });
    const facts = { kind: job.kind, id: job.id, remote: destination.remote };
    if ('clash' in plan) {
      const { branch, missing: commits, warnings } = gathered;
      const unpushed = { url: null, was_open: false, pull_requests: [] };
      return { ...facts, ...unpushed, ...plan, branch, commits, warnings };
    }

    const warnings = [...gathered.warnings, ...plan.warnings];
    const publishing = { options, job, backlog, git, caller, destination };
    const pull_requests: PushedPullRequest[] = [];
    const checkAndPublish = async (planned: PlannedPullRequest): Promise<PushedPullRequest> => {
      const { branch: into, commit: tip, commits, recorded, base } = planned;
      if (pull_requests.some(({ branch, result }) => branch === base && result === 'refused'))
        return refused(planned, `It is stacked on ${base}, which was not pushed.`);
      const outgoing = { job, repository, supervisor, last: commits.at(-1), tip, into };
      try {
        const isUnchecked = recorded?.commit !== tip && (await checkCombination(outgoing, options));
        return await publish({ ...publishing, isUnchecked }, planned, warnings);
      } catch (error) {
        // One that is red by itself holds up only those that are stacked on it.
        if (codeOf(error) !== 'check_failed' || plan.pullRequests.length === 1) throw error;
        return refused(planned, messageOf(error));
      }
    };
    for (const planned of plan.pullRequests) pull_requests.push(await checkAndPublish(planned));
    const [first] = pull_requests;
    if (!first) throw nothingLeft(warnings);
    const { branch, commits, url, result } = first;
    const was_open = url !== null && result !== 'opened';
    return { ...facts, branch, commits, url, was_open, pull_requests, clash: null, warnings };
  });
}

/** Pushes one pull request's branch, and opens it or brings its text up to date. */
async function publish(
  publishing: Publishing,
  planned: PlannedPullRequest,
  warnings: string[],
): Promise<PushedPullRequest> {
  const { options, job, backlog, caller, destination } = publishing;
  const { branch, commit, base, commits, changes, recorded } = planned;
  const facts = { branch, base, commits, refusal: null };
  if (recorded?.commit === commit && recorded.base === base)
    return { ...facts, url: recorded.url, result: 'unchanged' };

  const github = recorded && new GitHubPullRequest(caller, recorded.url);
  const orWarn = (error: unknown): undefined => {
    if (!(error instanceof RouterError)) throw error;
    warnings.push(`The text of ${recorded?.url ?? branch} is not up to date: ${error.message}`);
  };
  const now = await github?.read().catch(orWarn);
  if (now && now.state !== 'open')
    return refused(
      planned,
      `It has been ${now.state}. Start the backlog again, which settles its tasks.`,
    );
  const from = await remoteTip(caller, destination, branch);
  if (from !== undefined && !(await mayReplace(publishing, from, commit)))
    return refused(
      planned,
      `Somebody else has pushed to ${branch}. To replace what is there, delete that branch on ${destination.remote}.`,
    );

  const text = await textOf(publishing, planned);
  if (backlog) await submitRequest(backlog, { type: 'push_begun', commit });
  if (from !== commit) await push(caller, destination, { branch, from, to: commit });
  if (now) {
    const body = withText(now.body, text);
    await github
      ?.edit({ body, base: base === recorded?.base ? undefined : (base ?? now.defaultBase) })
      .catch(orWarn);
  }
  const { url, was_open } = recorded
    ? { url: recorded.url, was_open: true }
    : await createPullRequest(caller, {
        repository: destination.repository,
        branch,
        base,
        title: oneLine(job.title(commits), LONGEST_TITLE),
        body: text,
        draft: options.draft,
      });
  if (backlog)
    await submitRequest(backlog, {
      type: 'pull_request_pushed',
      push: { url, branch, commit, base, changes },
    });
  else notePullRequest(job.dir, url);
  return { ...facts, url, result: was_open ? 'updated' : 'opened' };
}

function refused(
  { branch, base, commits, recorded }: PlannedPullRequest,
  refusal: string,
): PushedPullRequest {
  return { branch, base, commits, url: recorded?.url ?? null, result: 'refused', refusal };
}

/** Whether the remote's commit is ours, or the push loses nothing of it. */
async function mayReplace(
  { backlog, git }: Publishing,
  remote: string,
  commit: string,
): Promise<boolean> {
  if (backlog?.state.pushed.has(remote)) return true;
  if (!(await areStored(git, [remote]))) return false;
  // An older release recorded no push. What it pushed lies under a tip that the branch once had.
  for (const tip of [commit, ...(backlog?.state.oldTips ?? [])])
    if ((await areStored(git, [tip])) && (await isAncestor(git, remote, tip))) return true;
  return false;
}

async function textOf(
  { options, job, backlog, isUnchecked }: Publishing,
  planned: PlannedPullRequest,
): Promise<string> {
  const { commits, borrowed } = planned;
  const tasks = tasksOf(commits);
  // A keyword in a commit does not link an issue, and a squash may drop it.
  const issues = tasks.flatMap(
    (task) => backlog?.state.tasks.get(task)?.head.url?.match(/^https?:\/\/[\w./:-]+$/) ?? [],
  );
  const text = [
    issues.map((url) => `Closes ${url}`).join('\n'),
    isUnchecked &&
      '_The checks below ran on top of other work, which this branch lacks. None has seen the files as they are here._',
    borrowed.length > 0 &&
      '_The first commits are those of other pull requests, which this one needs._',
    await options.describe({ kind: job.kind, id: job.id, tasks }),
  ];
  return [TEXT_START, text.filter(Boolean).join('\n\n').slice(0, LONGEST_BODY), TEXT_END].join(
    '\n\n',
  );
}

/** A body from which somebody has removed our marks is theirs. */
function withText(body: string, text: string): string {
  const start = body.indexOf(TEXT_START);
  const end = body.lastIndexOf(TEXT_END);
  return start === -1 || end < start
    ? body
    : body.slice(0, start) + text + body.slice(end + TEXT_END.length);
}

/**
 * A hold covers the whole change of a run that succeeded. It does not cover a secret that one stage
 * committed and the next took out, or the work of a run that stopped.
 * @throws {RouterError} if a run's commits hold a secret that nobody has accepted.
 */
async function refuseSecrets(
  repository: Repository,
  options: Place & { readonly config: Config },
  { kind, id, hasSucceeded }: Deliverer,
  commits: readonly WorkCommit[],
): Promise<void> {
  const [first] = commits;
  if (kind !== 'run' || !first) return;
  const secrets = new Secrets(options.config, options.env, options.cwd);
  await learnSecrets(secrets, repository, options);
  const between = async (oldest: WorkCommit, newest: WorkCommit): Promise<string[]> => {
    const change = { from: `${oldest.commit}^`, to: newest.commit };
    const found = await secretsIn(secrets, repository.git, change);
    return found.map(({ name, file }) => `${name} in ${file}`);
  };

  const accepted = hasSucceeded ? await between(first, commits.at(-1) ?? first) : [];
  for (const each of commits) {
    const [secret] = (await between(each, each)).filter((found) => !accepted.includes(found));
    if (secret === undefined) continue;
    throw new RouterError(
      'usage',
      `Nothing was pushed: the commit ${shortCommit(each.commit)} of run ${id} holds a secret, ${secret}. Take it out of the branch's history, or merge the run here and push it yourself.`,
    );
  }
}
