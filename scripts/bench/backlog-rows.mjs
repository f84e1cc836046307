import { CLI } from '../scratch-project.mjs';

const backlog = (...args) => [process.execPath, CLI, 'backlog', ...args, '--quiet'];
const todo = (count) => Array.from({ length: count }, (_, n) => `- [ ] Job ${n}\n`).join('');

/** The agent and the check take next to no time, so what is measured is the router's own. */
function configure(box) {
  box.write('cli-router.yaml', {
    tools: { agent: { command: ['sh', '-c', 'echo $$ >> work.txt; echo done'] } },
    workflows: { default: { stages: [{ id: 'coder', tool: 'agent', checks: ['true'] }] } },
  });
}

export const BACKLOG_ROWS = [
  {
    name: '`backlog`, 30 tasks in 5,000 files',
    bar: 1,
    once: true,
    setUp(box) {
      for (let n = 0; n < 5000; n++)
        box.write(`src/${n % 100}/${n}.txt`, `line ${n}\n`.repeat(100));
      configure(box);
      box.write('TODO.md', todo(30));
      box.commitAll();
    },
    command: backlog('TODO.md'),
    baseline: ['sleep', '30'],
    baselineName: '1 s for each',
  },
  {
    name: '`backlog`, 1,000 tasks',
    bar: 11,
    peakBar: 200,
    once: true,
    setUp(box) {
      configure(box);
      for (const count of [100, 1000]) box.write(`${count}.md`, todo(count));
      box.commitAll();
    },
    command: backlog('1000.md'),
    baseline: backlog('100.md'),
    baselineName: '100 tasks',
  },
];
