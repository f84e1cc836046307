import fs from 'node:fs';
import { createSupervisor } from '@cli-router/engine/internal';
import { Repository } from '@cli-router/git/internal';
import { RunFolder } from '@cli-router/store/internal';
import { Secrets, WorktreePool } from '@cli-router/workflow/internal';
import { afterEach } from '@jest/globals';
import { p, run } from './run.js';

/** `left` and `right` side by side, then `join`. */
export function fanOut(left, right, { defaults, stage } = {}) {
  const tools = {
    left: p.agent('left', ...[left].flat()),
    right: p.agent('right', ...[right].flat()),
    ...p.agents('join'),
  };
  const stages = [
    { id: 'left', tool: 'left', depends_on: [] },
    { id: 'right', tool: 'right', depends_on: [], ...stage },
    {
      id: 'join',
      tool: 'join',
      depends_on: ['left', 'right'],
      input_template: '{previous_output}',
    },
  ];
  p.configure(tools, stages, { defaults });
}

/** Lets `right` go on once `left` is merged, and `left` once `right` has its worktree. */
export async function runInTurn(options) {
  const onEvent = ({ event, key }) => {
    if (event === 'stage_started' && key === 'right') p.open('right-started');
    if (event === 'stage_finished' && key === 'left') p.open('left-done');
  };
  return run({ onEvent, ...options });
}
export const first = (act) => ({ ...act, until: 'right-started' });
export const second = (act) => ({ ...act, until: 'left-done' });

export const gitState = () => [
  p.git('rev-parse', 'HEAD'),
  p.git('ls-files', '--stage'),
  p.git('stash', 'list'),
  p.git('branch'),
];

/** How many worktrees are left on disk, or in git's own list. */
export function worktrees() {
  const root = `${p.env.HOME}/.cli-router/worktrees`;
  const names = p.exists(root) ? fs.readdirSync(root, { recursive: true }) : [];
  const linked = p.git('worktree', 'list').trim().split('\n').length - 1;
  return linked + names.filter((name) => name.endsWith('.router')).length;
}

const supervisors = [];
afterEach(() => supervisors.splice(0).forEach((supervisor) => supervisor.close()));

export async function createPool() {
  const host = await p.host();
  const supervisor = createSupervisor();
  supervisors.push(supervisor);
  return new WorktreePool({
    host,
    supervisor,
    secrets: new Secrets(host.config, host.env, host.cwd),
    repository: await Repository.find(supervisor, host),
    logs: RunFolder.create(`${p.root}/logs`, new Date()),
    name: 'test',
    warn: () => {},
  });
}

/** The options of a run in the worktree `../<name>`, which is lent as a backlog lends one. */
export async function lend(name) {
  const pool = await createPool();
  const dir = p.path('..', name);
  await pool.at(dir).reset(p.git('rev-parse', 'HEAD').trim());
  return { workspace: { dir, pool } };
}
