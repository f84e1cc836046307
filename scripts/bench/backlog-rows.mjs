import assert from 'node:assert/strict';
import { CLI } from '../scratch-project.mjs';

const backlog = (...args) => [process.execPath, CLI, 'backlog', ...args, '--quiet'];
const todo = (count) => Array.from({ length: count }, (_, n) => `- [ ] Job ${n}\n`).join('');

/** By default the agent and the check take next to no time, so what is measured is the router's own. */
function configure(box, { agent = 'echo $$ >> work.txt', check = 'true' } = {}) {
  box.write('cli-router.yaml', {
    tools: { agent: { command: ['sh', '-c', `${agent}; echo done`] } },
    workflows: { default: { stages: [{ id: 'coder', tool: 'agent', checks: [check] }] } },
  });
}

export const BACKLOG_ROWS = [
  {
    name: '`backlog`, a task in 5,000 files, verified and confined',
    async measure(box) {
      const count = 30;
      for (let n = 0; n < 5000; n++)
        box.write(`src/${n % 100}/${n}.txt`, `line ${n}\n`.repeat(100));
      configure(box);
      box.write('TODO.md', todo(count));
      box.commitAll();
      delete box.env.CLI_ROUTER_SANDBOX;
      const { stdout } = await box.run(['backlog', 'TODO.md', '--json']);
      const { backlog_id, sandbox, tasks } = JSON.parse(stdout);
      const journal = box
        .read(`.cli-router/backlogs/${backlog_id}/journal.jsonl`)
        .trim()
        .split('\n');
      const ends = journal
        .map((line) => JSON.parse(line))
        .filter(({ type }) => type === 'task_ended');
      // From the end of the first task, which also makes the worktrees, to the end of the last.
      const seconds =
        (Date.parse(ends.at(-1).time) - Date.parse(ends[0].time)) / 1000 / (count - 1);
      assert.ok(sandbox && tasks.every(({ outcome }) => outcome === 'verified'));
      const runs = Math.max(...tasks.map(({ evidence }) => evidence.check_runs));
      return {
        result: `${seconds.toFixed(2)} s; runs of the checks: ${runs}`,
        bar: '0.6 s, 1 run',
        holds: seconds <= 0.6 && runs === 1,
      };
    },
  },
  {
    name: '`backlog`, 40 tasks of 2 s with checks of 0.5 s, `--jobs 8`',
    bar: 0.25,
    once: true,
    setUp(box) {
      configure(box, { agent: 'sleep 2; echo new > "made-by-$$.txt"', check: 'sleep 0.5' });
      for (const jobs of [1, 8]) box.write(`${jobs}.md`, todo(40));
      box.commitAll();
    },
    command: backlog('8.md', '--jobs', '8'),
    baseline: backlog('1.md', '--jobs', '1'),
    baselineName: '`--jobs 1`',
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
