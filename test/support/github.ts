// The real gh, talking to a mock of GitHub's API over a socket. Its pushes go to a bare repository.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, describe } from '@jest/globals';
import { p } from './project.js';

const program = (process.env.PATH ?? '')
  .split(path.delimiter)
  .map((dir) => path.join(dir, 'gh'))
  .find((file) => fs.existsSync(file));

if (!program) {
  if (process.env.REQUIRE_GH) throw new Error("GitHub's CLI, gh, was not found.");
  process.stderr.write("SKIPPED: the tests of pull requests, for want of gh, GitHub's CLI.\n");
}

export const describeWithGh = program ? describe : describe.skip;

const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

/** Gives the project the remote me/app on GitHub, with its main pushed. */
export async function gitHub() {
  const hub = new MockGitHub();
  const server = http.createServer(async (request, response) => {
    const body = await text(request);
    const answer = hub.isDown ? undefined : hub.answer(request.url, body ? JSON.parse(body) : {});
    const isText = typeof answer === 'string';
    response.writeHead(answer === undefined ? 404 : 200, {
      'Content-Type': isText ? 'text/plain' : 'application/json',
    });
    response.end(isText ? answer : JSON.stringify(answer ?? { message: 'Not Found' }));
  });
  servers.push(server);
  await once(server.listen(`${p.root}/api`), 'listening');

  p.install('gh', `#!/bin/sh\nexec '${program}' "$@"\n`);
  p.write(`${p.env.HOME}/.config/gh/config.yml`, `version: "1"\nhttp_unix_socket: ${p.root}/api\n`);
  Object.assign(p.env, { GH_TOKEN: 'made-up', GH_NO_UPDATE_NOTIFIER: '1', GH_TELEMETRY: '0' });
  p.git('init', '-q', '--bare', '-b', 'main', hub.dir);
  p.git('remote', 'add', 'origin', 'https://github.com/me/app.git');
  p.git('config', `url.${hub.dir}.insteadOf`, 'https://github.com/me/app.git');
  p.git('push', '-qu', 'origin', 'main');
  return hub;
}

class MockGitHub {
  dir = `${p.root}/remote`;
  isDown = false;
  pulls = [];
  permissions = { maintainer: 'write', reader: 'read' };
  /** Runs of GitHub Actions, each with one job. */
  runs = [];

  git(...args) {
    return p
      .git(
        '--git-dir',
        this.dir,
        '-c',
        'user.name=Other',
        '-c',
        'user.email=other@example.com',
        ...args,
      )
      .trim();
  }

  /** The files that a pull request's diff shows. */
  files({ baseRefName, headRefName }) {
    return this.git('diff', '--name-only', `${baseRefName}...${headRefName}`).split('\n');
  }

  comment(pull, login, body, { thread = {}, ...fields } = {}) {
    const id = `comment-${pull.number}-${pull.threads.length}`;
    const comment = {
      id,
      body,
      state: 'SUBMITTED',
      isMinimized: false,
      author: { __typename: 'User', login },
      ...fields,
    };
    pull.threads.push({
      isResolved: false,
      path: 'one',
      line: 1,
      comments: { nodes: [comment] },
      ...thread,
    });
  }

  failCi(pull, log, fields = {}) {
    const head_sha = this.git('rev-parse', pull.headRefName);
    const repository = { id: 1 };
    const run = {
      workflow_id: 1,
      event: 'pull_request',
      conclusion: 'failure',
      repository,
      head_repository: repository,
    };
    this.runs.push({ ...run, id: this.runs.length, head_sha, log, ...fields });
  }

  squash(pull) {
    const tree = this.git('merge-tree', '--write-tree', pull.baseRefName, pull.headRefName);
    const oid = this.git('commit-tree', tree, '-p', pull.baseRefName, '-m', 'Squashed');
    this.git('update-ref', `refs/heads/${pull.baseRefName}`, oid);
    Object.assign(pull, { state: 'MERGED', mergeCommit: { oid } });
  }

  answer(address, body) {
    const { pathname, searchParams } = new URL(address, 'http://api');
    if (pathname === '/graphql') return { data: this.#graphql(body) };
    const [kind, name, id, part] = pathname.replace('/repos/me/app/', '').split('/');
    if (kind === 'collaborators') return { permission: this.permissions[name] ?? 'none' };
    if (kind === 'pulls') {
      const pull = this.pulls[name - 1];
      return Object.assign(pull, { body: body.body, baseRefName: body.base ?? pull.baseRefName });
    }
    if (part === 'logs') return this.runs[id].log;
    if (part === 'jobs')
      return { jobs: [{ id: Number(id), name: 'test', conclusion: this.runs[id].conclusion }] };
    if (name === 'runs')
      return {
        workflow_runs: this.runs.filter((run) => run.head_sha === searchParams.get('head_sha')),
      };
    return undefined;
  }

  #graphql({ query, variables }) {
    const repository = ({ owner, name }) => ({
      id: `${owner}/${name}`,
      name,
      owner: { login: owner },
      viewerPermission: 'WRITE',
      defaultBranchRef: { name: 'main' },
    });
    switch (/^\s*(?:query|mutation) (\w+)/m.exec(query)?.[1]) {
      case 'RepositoryInfo':
        return { repository: repository(variables) };
      case 'PullRequestForBranch': {
        const nodes = this.pulls
          .filter(
            ({ headRefName, state }) => headRefName === variables.headRefName && state === 'OPEN',
          )
          .map(({ url, state, number, baseRefName, headRefName }) => ({
            url,
            state,
            number,
            baseRefName,
            headRefName,
          }));
        return { repository: { pullRequests: { nodes }, defaultBranchRef: { name: 'main' } } };
      }
      case 'PullRequestCreate': {
        const number = this.pulls.length + 1;
        const url = `https://github.com/me/app/pull/${number}`;
        this.pulls.push({
          ...variables.input,
          number,
          url,
          state: 'OPEN',
          threads: [],
          reviews: [],
        });
        return { createPullRequest: { pullRequest: { id: url, url } } };
      }
      case 'Review': {
        const { threads, reviews, ...pull } = this.pulls[variables.number - 1];
        // Small pages, so that every test turns some.
        const from = Number(variables.after ?? 0);
        const pageInfo = { hasNextPage: from + 3 < threads.length, endCursor: String(from + 3) };
        const pullRequest = {
          ...pull,
          headRefOid: this.git('rev-parse', pull.headRefName),
          latestOpinionatedReviews: { nodes: reviews },
          reviewThreads: { pageInfo, nodes: threads.slice(from, from + 3) },
        };
        return { repository: { pullRequest, defaultBranchRef: { name: 'main' } } };
      }
      default:
        return {};
    }
  }
}
