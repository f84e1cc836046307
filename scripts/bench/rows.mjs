// Each row sets up a sandbox, and names the command to time and the baseline to compare it with.
import fs from 'node:fs';
import path from 'node:path';
import { CLI } from '../scratch-project.mjs';
import { BACKLOG_ROWS } from './backlog-rows.mjs';
import { TASK_FILES_ROW } from './task-files.mjs';
import { REPORT_ROW } from './report.mjs';
import { SANDBOX_ROW } from './sandbox.mjs';
import { REVIEW_ROW } from './review.mjs';
import { SERVER_ROW } from './server.mjs';

const NODE = [process.execPath, '-e', '0'];
const BINARY = 'head -c 500000000 /dev/urandom > big.bin';
const FLOOD = "yes 'a line of agent chatter' | head -c 300000000";
const START_300 = `import { spawn } from 'node:child_process';
import { once } from 'node:events';
for (let n = 0; n < 300; n++) await once(spawn('true'), 'close');`;
const LONG_PROMPT = 'a line of request\n'.repeat(570);
const FIRST_HUNDRED = Array.from({ length: 100 }, (_, index) => `s${index}`).join();

const router = (...args) => [process.execPath, CLI, ...args];

function configure(box, command, count, stage = {}) {
  const stages = Array.from({ length: count }, (_, index) => ({
    id: `s${index}`,
    tool: 'agent',
    ...stage,
  }));
  box.write('cli-router.yaml', {
    tools: { agent: { command } },
    workflows: { default: { stages } },
  });
}

const chain = (count) => ({
  name: `\`run\`, ${count} stages of \`true\``,
  setUp: (box) => configure(box, ['true'], count),
  command: router('run', 'task'),
});

export const ROWS = [
  { name: '`--version`', bar: 1.3, repeats: 40, command: router('--version'), baseline: NODE },
  {
    name: '`status`, a live backlog and 20 saved runs',
    bar: 3.5,
    repeats: 40,
    keepsRuns: true,
    async setUp(box) {
      configure(box, ['sh', '-c', 'echo working; test ! -e "$HOME/slow" || sleep 600'], 1);
      box.write('TODO.md', Array.from({ length: 20 }, (_, n) => `- [ ] Task ${n}\n`).join(''));
      box.commitAll();
      for (let n = 0; n < 20; n++) await box.run(['run', 'task']);
      box.write(`${box.env.HOME}/slow`, '');
      await box.run(['backlog', 'TODO.md', '--detach']);
      while (!(await box.run(['status'])).stdout.includes('working'));
    },
    tearDown: (box) => box.run(['stop']),
    command: router('status'),
    baseline: NODE,
  },
  {
    name: '`check`',
    bar: 3.5,
    repeats: 40,
    setUp: (box) => box.run(['init', '--providers', 'claude,codex']),
    command: router('check'),
    baseline: NODE,
  },
  {
    name: '`check`, three layers',
    bar: 3.5,
    repeats: 40,
    async setUp(box) {
      await box.run(['init', '--user', '--providers', 'claude,codex']);
      await box.run(['init', '--config', 'team.yaml', '--providers', 'codex,claude']);
      box.write('cli-router.yaml', { extends: 'team.yaml', vars: { area: 'api' } });
    },
    command: router('check'),
    baseline: NODE,
  },
  { ...chain(3), bar: 6, repeats: 40, baseline: NODE },
  {
    ...chain(300),
    bar: 1.5,
    repeats: 7,
    baseline: [process.execPath, '--input-type=module', '-e', START_300],
    baselineName: 'a bare Node that starts 300 processes',
  },
  {
    name: '1,000 stages with a 10 kB prompt',
    bar: 11,
    repeats: 3,
    setUp: (box) => configure(box, ['true', '{prompt}'], 1000),
    command: router('run', LONG_PROMPT),
    baseline: router('run', LONG_PROMPT, '--stages', FIRST_HUNDRED),
    baselineName: '100 such stages',
  },
  {
    name: '`runs`, 2,000 saved',
    bar: 8,
    repeats: 7,
    keepsRuns: true,
    async setUp(box) {
      configure(box, ['true'], 3);
      await box.run(['run', 'task']);
      const [run] = box.runs();
      for (let n = 1; n < 2000; n++) {
        fs.mkdirSync(`${run}-${n}`);
        fs.copyFileSync(path.join(run, 'run.yaml'), path.join(`${run}-${n}`, 'run.yaml'));
      }
    },
    command: router('runs'),
    baseline: NODE,
  },
  {
    name: '300 MB of output',
    bar: 3,
    peakBar: 120,
    repeats: 5,
    setUp: (box) => configure(box, ['sh', '-c', FLOOD], 1),
    command: router('run', 'task'),
    baseline: [
      'sh',
      '-c',
      `mkdir .cli-router; ${FLOOD} | cat > .cli-router/one; cat .cli-router/one > .cli-router/two`,
    ],
    baselineName: '`cat` into two files',
  },
  {
    name: 'A stage that adds a 500 MB binary',
    bar: 3,
    peakBar: 200,
    repeats: 1,
    setUp(box) {
      configure(box, ['sh', '-c', BINARY], 1);
      box.write('cli-router.yaml', {
        ...JSON.parse(box.read('cli-router.yaml')),
        defaults: { track_changes: true },
      });
      box.commitAll();
    },
    command: router('run', 'task'),
    baseline: [
      'sh',
      '-c',
      `${BINARY}; git -c core.compression=1 hash-object -w big.bin; rm big.bin`,
    ],
    baselineName: 'writing it and `git hash-object -w`',
  },
  {
    name: '8 editing stages of 2 s, `--jobs 8`, 1,000 files',
    bar: 2.5,
    repeats: 3,
    setUp(box) {
      for (let n = 0; n < 1000; n++) box.write(`src/${n % 40}/${n}.txt`, `line ${n}\n`.repeat(100));
      configure(box, ['sh', '-c', 'sleep 2; echo new > "made-by-$$.txt"'], 8, { depends_on: [] });
      box.commitAll();
    },
    command: router('run', 'task', '--jobs', '8'),
    baseline: router('run', 'task', '--stages', 's0'),
    baselineName: 'one such stage',
  },
  SANDBOX_ROW,
  REPORT_ROW,
  SERVER_ROW,
  REVIEW_ROW,
  ...BACKLOG_ROWS,
  TASK_FILES_ROW,
];
