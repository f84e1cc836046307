// released-runs.mjs CLI: has an earlier release's bundle write the runs that the resume tests open.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pack } from './fixtures.mjs';
import { ScratchProject } from './scratch-project.mjs';

const OUT = new URL('../packages/workflow/test/released-runs/', import.meta.url);

/** `agent NAME` adds a line to NAME.txt. While ~/hold exists, `b` then does what that file says. */
const AGENT = `#!/bin/sh
echo "$1" >> "$HOME/calls"; echo work >> "$1.txt"; echo "answer of $1"
if [ "$1" = b ] && [ -e "$HOME/hold" ]; then . "$HOME/hold"; fi
`;
const [FAIL, HANG] = ['exit 7', 'touch "$HOME/hanging"; sleep 600'];
const SIDE_BY_SIDE = { depends_on: [] };

const CASES = {
  'failed-in-checkout': { hold: FAIL },
  'failed-in-worktree': { hold: FAIL, b: SIDE_BY_SIDE },
  'paused-on-branch': { b: { approve: true }, args: ['--worktree'] },
  'killed-in-checkout': { hold: HANG },
  'killed-in-worktree': { hold: HANG, b: SIDE_BY_SIDE },
  'killed-on-branch': { hold: HANG, args: ['--worktree'] },
};

async function write(box, { hold, b, args = [] }) {
  box.install('agent', AGENT);
  box.write('cli-router.yaml', {
    defaults: { track_changes: true },
    tools: { a: { command: ['agent', 'a'] }, b: { command: ['agent', 'b'] } },
    workflows: {
      default: {
        stages: [
          { id: 'a', tool: 'a' },
          { id: 'b', tool: 'b', ...b },
        ],
      },
    },
  });
  box.commitAll();
  box.write('mine.txt', 'uncommitted\n');
  if (hold) box.write('../home/hold', hold);
  const router = spawn(process.execPath, [path.resolve(process.argv[2]), 'run', 'task', ...args], {
    cwd: box.cwd,
    env: box.env,
    stdio: 'ignore',
  });
  const ended = once(router, 'exit');
  if (hold === HANG) {
    const isReady = () =>
      box.exists('../home/hanging') && !fs.readdirSync(box.runs()[0]).includes('a.worktree');
    while (!isReady()) await sleep(50);
    router.kill('SIGKILL');
  }
  await ended;
}

fs.mkdirSync(OUT, { recursive: true });
for (const [name, scenario] of Object.entries(CASES)) {
  const box = new ScratchProject();
  await write(box, scenario);
  fs.writeFileSync(new URL(`${name}.json`, OUT), pack(box));
  box.remove();
}
