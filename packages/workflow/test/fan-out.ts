import fs from 'node:fs';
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
