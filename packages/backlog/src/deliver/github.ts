// All that is asked of GitHub, through gh.
import { isMapping, RouterError } from '@cli-router/core/internal';
import { reasonOf, runAsUser, type Caller } from './remote.js';

/** A night must not hang on a network that is down. */
const TIMEOUT_SECONDS = 60;
const ALREADY_OPEN = /a pull request for branch .* already exists:\s+(\S+)/;
const PULL_REQUEST_URL = /^https?:\/\/([^/]+)\/([\w.-]+)\/([\w.-]+)\/pull\/(\d+)$/;

const QUERY = `query Review($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    defaultBranchRef { name }
    pullRequest(number: $number) {
      state body baseRefName headRefOid mergeCommit { oid }
      latestOpinionatedReviews(first: 100) { nodes { id state body isMinimized author { __typename login } } }
      reviewThreads(first: 50, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes {
          isResolved path line
          comments(last: 100) { nodes { id state body isMinimized author { __typename login } } }
        }
      }
    }
  }
}`;

interface Nodes<Node> {
  readonly nodes: readonly Node[];
}

interface RawComment {
  readonly id: string;
  readonly state: string;
  readonly body: string;
  readonly isMinimized: boolean;
  readonly author: { readonly __typename: string; readonly login: string } | null;
}

interface RawPullRequest {
  readonly state: 'OPEN' | 'MERGED' | 'CLOSED';
  readonly body: string;
  readonly baseRefName: string;
  readonly headRefOid: string;
  readonly mergeCommit: { readonly oid: string } | null;
  readonly latestOpinionatedReviews: Nodes<RawComment> | null;
  readonly reviewThreads: Nodes<{
    readonly isResolved: boolean;
    readonly path: string;
    readonly line: number | null;
    readonly comments: Nodes<RawComment>;
  }> & { readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null } };
}

interface RawRun {
  readonly id: number;
  readonly workflow_id: number;
  readonly event: string;
  readonly conclusion: string | null;
  readonly head_repository: { readonly id: number } | null;
  readonly repository: { readonly id: number };
}

/** What a person has asked for in a review, and nobody has resolved. */
export interface ReviewComment {
  readonly id: string;
  readonly author: string;
  readonly text: string;
  /** `null` for the text of a review that requests changes. */
  readonly path: string | null;
  readonly line: number | null;
}

export interface PullRequestNow {
  readonly state: 'open' | 'merged' | 'closed';
  readonly body: string;
  readonly base: string;
  readonly defaultBase: string | undefined;
  readonly head: string;
  readonly mergeCommit: string | undefined;
  /** From anybody at all. */
  readonly comments: readonly ReviewComment[];
}

export interface FailedJob {
  readonly id: number;
  readonly workflow: number;
  readonly name: string;
}

interface NewPullRequest {
  readonly repository: string | undefined;
  readonly branch: string;
  readonly base: string | null;
  readonly title: string;
  readonly body: string;
  readonly draft: boolean | undefined;
}

export async function createPullRequest(
  caller: Caller,
  { repository, branch, base, title, body, draft }: NewPullRequest,
): Promise<{ url: string; was_open: boolean }> {
  const flags = [
    // Without it, gh prefers a remote named `upstream` to the one that has the branch.
    ...(repository ? [`--repo=${repository}`] : []),
    `--head=${branch}`,
    ...(base ? [`--base=${base}`] : []),
    `--title=${title}`,
    ...(draft ? ['--draft'] : []),
  ];
  const result = await runAsUser(caller, ['gh', 'pr', 'create', ...flags, '--body-file', '-'], {
    data: body,
  });
  if (result.exitCode === 0)
    return { url: result.stdout.toString().trim().split('\n').at(-1) ?? '', was_open: false };
  const [, url] = ALREADY_OPEN.exec(result.stderr.toString()) ?? [];
  if (url !== undefined) return { url, was_open: true };
  throw new RouterError(
    'git',
    `${branch} was pushed, but gh opened no pull request: ${reasonOf(result)}`,
  );
}

/** One pull request on GitHub. Each method throws a `RouterError` if gh gets no proper answer. */
export class GitHubPullRequest {
  readonly #caller: Caller;
  readonly #url: string;
  readonly #mayWrite = new Map<string, boolean>();

  constructor(caller: Caller, url: string) {
    this.#caller = caller;
    this.#url = url;
  }

  async read(): Promise<PullRequestNow> {
    const first = await this.#page(null);
    const threads = [...first.reviewThreads.nodes];
    for (let { pageInfo } = first.reviewThreads; pageInfo.hasNextPage;) {
      const { reviewThreads } = await this.#page(pageInfo.endCursor);
      threads.push(...reviewThreads.nodes);
      ({ pageInfo } = reviewThreads);
    }
    const reviews = first.latestOpinionatedReviews?.nodes ?? [];
    return {
      state: first.state === 'OPEN' ? 'open' : first.state === 'MERGED' ? 'merged' : 'closed',
      body: first.body,
      base: first.baseRefName,
      defaultBase: first.defaultBase,
      head: first.headRefOid,
      mergeCommit: first.mergeCommit?.oid,
      comments: [
        ...commentsOf(reviews, 'CHANGES_REQUESTED', { path: null, line: null }),
        // The user's own review is `PENDING` until they submit it.
        ...threads.flatMap(({ isResolved, comments, path, line }) =>
          isResolved ? [] : commentsOf(comments.nodes, 'SUBMITTED', { path, line }),
        ),
      ],
    };
  }

  /** A comment's `authorAssociation` would not do: a member or a collaborator may only read. */
  async mayWrite(login: string): Promise<boolean> {
    if (!this.#mayWrite.has(login)) {
      const answer = await this.#rest(`collaborators/${encodeURIComponent(login)}/permission`);
      this.#mayWrite.set(login, answer.permission === 'admin' || answer.permission === 'write');
    }
    return this.#mayWrite.get(login) === true;
  }

  /** The jobs of GitHub Actions that failed on a commit, in the last run of each workflow. */
  async failedJobs(branch: string, commit: string): Promise<FailedJob[]> {
    const query = new URLSearchParams({ branch, head_sha: commit, per_page: '100' });
    const { workflow_runs: all = [] } = (await this.#rest(`actions/runs?${query.toString()}`)) as {
      workflow_runs?: RawRun[];
    };
    // A fork can have a branch of the same name at the same commit, and its runs print what it likes.
    const runs = all.filter(
      ({ event, head_repository, repository }) =>
        head_repository?.id === repository.id && (event === 'push' || event === 'pull_request'),
    );
    const failed: FailedJob[] = [];
    for (const { id, workflow_id: workflow, conclusion, event } of runs) {
      const isSuperseded = runs.some(
        (other) => other.workflow_id === workflow && other.event === event && other.id > id,
      );
      if (isSuperseded || conclusion === null || conclusion === 'success') continue;
      const { jobs = [] } = (await this.#rest(`actions/runs/${id}/jobs?per_page=100`)) as {
        jobs?: { id: number; name: string; conclusion: string | null }[];
      };
      failed.push(
        ...jobs
          .filter((job) => job.conclusion === 'failure')
          .map((job) => ({ id: job.id, workflow, name: job.name })),
      );
    }
    return failed;
  }

  jobLog({ id }: FailedJob): Promise<string> {
    return this.#api([`${this.#address().path}/actions/jobs/${id}/logs`]);
  }

  async edit(changes: { readonly body: string; readonly base: string | undefined }): Promise<void> {
    const { path, number } = this.#address();
    await this.#api(
      [`${path}/pulls/${number}`, '--method=PATCH', '--input=-'],
      JSON.stringify(changes),
    );
  }

  async #page(after: string | null): Promise<RawPullRequest & { defaultBase: string | undefined }> {
    const { owner, name, number } = this.#address();
    const request = JSON.stringify({ query: QUERY, variables: { owner, name, number, after } });
    const { data } = parse(await this.#api(['graphql', '--input=-'], request)) as {
      data?: {
        repository?: {
          pullRequest?: RawPullRequest | null;
          defaultBranchRef?: { name: string } | null;
        } | null;
      };
    };
    const found = data?.repository?.pullRequest;
    if (!found) throw new RouterError('git', 'GitHub does not have it.');
    return { ...found, defaultBase: data.repository?.defaultBranchRef?.name };
  }

  async #rest(route: string): Promise<Record<string, unknown>> {
    return parse(await this.#api([`${this.#address().path}/${route}`]));
  }

  async #api(args: readonly string[], data = ''): Promise<string> {
    const command = ['gh', 'api', `--hostname=${this.#address().host}`, ...args];
    const result = await runAsUser(this.#caller, command, {
      data,
      timeoutSeconds: TIMEOUT_SECONDS,
    });
    if (result.exitCode !== 0) throw new RouterError('git', reasonOf(result));
    return result.stdout.toString();
  }

  #address(): Record<'host' | 'owner' | 'name' | 'path', string> & { number: number } {
    const [, host, owner, name, number] = PULL_REQUEST_URL.exec(this.#url) ?? [];
    if (!host || !owner || !name)
      throw new RouterError('git', "That is no pull request's address.");
    return { host, owner, name, number: Number(number), path: `repos/${owner}/${name}` };
  }
}

function commentsOf(
  raw: readonly RawComment[],
  wanted: string,
  place: Pick<ReviewComment, 'path' | 'line'>,
): ReviewComment[] {
  return raw.flatMap(({ id, state, body, isMinimized, author }) =>
    state === wanted && !isMinimized && author?.__typename === 'User' && body.trim() !== ''
      ? { id, author: author.login, text: body.trim(), ...place }
      : [],
  );
}

function parse(text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text);
    if (isMapping(value)) return value;
  } catch {
    // It is refused below, as any other answer that is no object.
  }
  throw new RouterError('git', 'gh gave an answer that is not what GitHub sends.');
}
