// The whole of `backlog --dry-run` on the longest list that is allowed, in each form.
import { spawnSync } from 'node:child_process';
import { CLI } from '../scratch-project.mjs';

const MOST_MS = 2000;
const NUMBERS = Array.from({ length: 5000 }, (_, n) => n + 1);
const DETAIL = 'A sentence or two of detail, which says how to tell that the task is done.';
const each = (write) => NUMBERS.map((n) => `${write(n, `Add part ${n} of the shop`)}\n`).join('');
const record = (id) => ({ id, title: `Add part ${id} of the shop`, description: DETAIL });

const FORMS = {
  'boxes.md': () => each((n, title) => `- [ ] T${1000 + n} [P] ${title}\n  - ${DETAIL}`),
  'headings.md': () => each((n, title) => `## Phase ${n}: ${title}\n\n${DETAIL}\n`),
  'table.md': () =>
    `| ID | Task | Status | Notes |\n|-|-|-|-|\n${each((n, title) => `| ${n} | ${title} | Todo | ${DETAIL} |`)}`,
  'jira.csv': () =>
    `Issue key,Summary,Status,Description\n${each((n, title) => `S-${n},${title},To Do,"${DETAIL}"`)}`,
  'issues.json': () => NUMBERS.map((n) => ({ ...record(n), state: 'opened' })),
  'beads.jsonl': () =>
    each((n) =>
      JSON.stringify({ ...record(n), status: 'open', priority: n % 4, issue_type: 'task' }),
    ),
  'prd.json': () => ({
    userStories: NUMBERS.map((n) => ({ ...record(n), priority: n, passes: false })),
  }),
  'tasks.json': () => ({
    tasks: NUMBERS.map((n) => ({
      ...record(n),
      status: 'pending',
      dependencies: n > 1 ? [n - 1] : [],
    })),
  }),
  'todo.txt': () => each((n, title) => `(A) ${title} +shop`),
  'TODO.org': () => each((n, title) => `* TODO ${title}\n  ${DETAIL}`),
};

function time(box, file) {
  const began = performance.now();
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    [CLI, 'backlog', file, '--dry-run', '--json'],
    {
      cwd: box.cwd,
      env: box.env,
      maxBuffer: Infinity,
    },
  );
  const milliseconds = performance.now() - began;
  if (status !== 0 || JSON.parse(stdout).tasks.length !== NUMBERS.length)
    throw new Error(`${file} was misread: ${stderr}`);
  return milliseconds;
}

export const TASK_FILES_ROW = {
  name: '`backlog --dry-run`, 5,000 tasks in each form',
  measure(box) {
    box.write('cli-router.yaml', {
      tools: { agent: { command: ['true'] } },
      workflows: { default: { stages: [{ id: 'coder', tool: 'agent' }] } },
    });
    box.commitAll();
    for (const [file, content] of Object.entries(FORMS)) box.write(file, content());
    for (const n of NUMBERS)
      box.write(
        `backlog/${n}.md`,
        `---\nid: T-${n}\ntitle: Add part ${n}\nstatus: To Do\n---\n${DETAIL}\n`,
      );
    const times = [...Object.keys(FORMS), 'backlog']
      .map((file) => ({
        file,
        median: [0, 1, 2].map(() => time(box, file)).sort((a, b) => a - b)[1],
      }))
      .sort((a, b) => a.median - b.median);
    const slowest = times.at(-1);
    return {
      result: `${times[0].median.toFixed(0)} to ${slowest.median.toFixed(0)} ms (${slowest.file})`,
      bar: `${MOST_MS / 1000} s`,
      holds: slowest.median <= MOST_MS,
    };
  },
};
