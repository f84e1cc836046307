// released-backlog.mjs CLI: has an earlier release's bundle leave the backlog that a test goes on with.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pack } from './fixtures.mjs';
import { ScratchProject } from './scratch-project.mjs';

const OUT = new URL('../packages/backlog/test/released-backlog.json', import.meta.url);

/** Each task is named for what the agent does with it. */
const AGENT = `#!/bin/sh
case "$1" in
  'Task: Lands'*) echo first > lands ;;
  'Task: Fails'*) echo first > fails; touch bad ;;
  'Task: Asks'*) echo first > asks; echo 'QUESTION: Which one?'; exit ;;
  'Task: Hangs'*) echo first > hangs; touch "$HOME/hanging"; sleep 600 ;;
esac
echo Done.
`;

const box = new ScratchProject();
box.install('agent', AGENT);
box.write('TODO.md', '- [ ] Lands\n- [ ] Fails\n- [ ] Asks\n- [ ] Hangs\n- [ ] Waits\n');
box.write('cli-router.yaml', {
  tools: { agent: { command: ['agent', '{prompt}'] } },
  workflows: {
    default: {
      stages: [
        { id: 'coder', tool: 'agent', input_template: '{user_prompt}', checks: ['! test -e bad'] },
      ],
    },
  },
});
box.commitAll();
const router = spawn(process.execPath, [path.resolve(process.argv[2]), 'backlog', 'TODO.md'], {
  cwd: box.cwd,
  env: box.env,
  stdio: 'ignore',
});
while (!box.exists('../home/hanging')) await sleep(50);
router.kill('SIGKILL');
await once(router, 'exit');
fs.writeFileSync(OUT, pack(box, ['.', '../home/.cli-router/worktrees']));
box.remove();
