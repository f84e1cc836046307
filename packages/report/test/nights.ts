// Reports made from facts alone, for the tests of the views.
import { sumUsage } from '@cli-router/core/internal';
import { cutDiffs } from '../src/read/changes.js';
import { parsePatch } from '../src/read/changes.js';
import { summarise } from '../src/summary/summarise.js';

const START = Date.parse('2026-03-09T22:40:00Z');
const at = (minutes) => new Date(START + minutes * 60_000).toISOString();
const UNKNOWN = sumUsage([]);

export function attempt(tool, from, to, more = {}) {
  const tokens = {
    input_tokens: Math.round((to - from) * 41_000),
    output_tokens: Math.round((to - from) * 900),
  };
  return {
    stage_id: 'coder',
    round: 1,
    tool,
    provider: tool,
    model: null,
    effort: null,
    reason: null,
    started_at: at(from),
    finished_at: at(to),
    running: false,
    skipped: false,
    failure_kind: null,
    error: null,
    asked: false,
    race: null,
    put_back: [],
    usage: { ...UNKNOWN, ...tokens, cost_usd: tool === 'codex' ? null : (to - from) * 0.07 },
    answer: 'Done.',
    ...more,
  };
}

export function task(id, more = {}) {
  const attempts = more.attempts ?? [];
  return {
    id,
    title: id,
    state: 'landed',
    outcome: (more.state ?? 'landed') === 'landed' ? 'verified' : null,
    run_id: '20260309-224000',
    commit: null,
    branch: null,
    is_earlier: false,
    remarks: [],
    earlier_commit: null,
    blocked_by: [],
    question: null,
    error: null,
    failure: more.error ?? null,
    cause: null,
    cause_file: null,
    cautions: [],
    evidence: null,
    holds: [],
    review: null,
    summary: null,
    files: [],
    checks: [],
    rounds: Math.max(0, ...attempts.map(({ round }) => round)),
    attempts,
    waits: [],
    duration_seconds: attempts.length
      ? (Date.parse(attempts.at(-1).finished_at) - Date.parse(attempts[0].started_at)) / 1000
      : null,
    usage: sumUsage(attempts.map(({ usage }) => usage)),
    has_records: true,
    ...more,
  };
}

export function reportOf(tasks, more = {}) {
  return summarise({
    kind: 'backlog',
    id: 'todo-20260309-2240',
    name: 'TODO.md',
    live: false,
    branch: 'cli-router/todo-20260309-2240',
    branch_state: 'unmerged',
    next_step: null,
    left_by_limit: 0,
    stopped: null,
    stop_cause: null,
    continue_with: ['backlog', 'TODO.md'],
    started_at: at(0),
    generated_at: at(2000),
    duration_seconds: 22_320,
    usage: sumUsage(tasks.map(({ usage }) => usage)),
    tasks,
    ...more,
  });
}

export function wait(provider, from, until) {
  return { provider, from: at(from), until: at(until) };
}

export function filesOf(patch) {
  return cutDiffs(parsePatch(patch), 300_000);
}

export function newFile(path, lines) {
  const body = lines.map((line) => `+${line}\n`).join('');
  return `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines.length} @@\n${body}`;
}

const PATCH = `diff --git a/src/cart.ts b/src/cart.ts
--- a/src/cart.ts
+++ b/src/cart.ts
@@ -41,6 +41,8 @@
 export function total(cart: Cart): number {
   const lines = cart.items.map(priceOf);
-  return lines.reduce((a, b) => a + b, 0) * (1 + cart.taxRate);
+  const net = lines.reduce((a, b) => a + b, 0);
+  // Tax is rounded once, on the sum, as the invoice does it.
+  return net + Math.round(net * cart.taxRate);
 }
${newFile('test/cart.test.ts', ["test('rounds tax once', () => {", '  expect(total(cart)).toBe(1079);', '});'])}`;

const LOG = `FAIL test/export.test.ts
  ● writes dates in the shop's time zone
    Expected: "2026-03-09"
    Received: "2026-03-10"`;

export const evidence = (more = {}) => ({
  tree: null,
  checks: [{ command: 'npm test', passed: true }],
  old_tests: 'untouched',
  tests: {
    before: { passed: 211, failed: 0, skipped: 0 },
    after: { passed: 212, failed: 0, skipped: 0 },
  },
  new_tests: 'fail_without_change',
  new_tests_failed: 1,
  is_read: true,
  files: { source: [], tests: [], runner: [], allowed: [], secret: [] },
  check_runs: 2,
  seconds: 41,
  ...more,
});

const TEST_CHANGE = `diff --git a/test/invoice.test.ts b/test/invoice.test.ts
--- a/test/invoice.test.ts
+++ b/test/invoice.test.ts
@@ -17,4 +17,4 @@
 test('adds tax to three lines', () => {
   const cart = cartOf(333, 333, 333);
-  expect(total(cart)).toBe(1080);
+  expect(total(cart)).toBe(1079);
 });
`;

/** What a task has that changed an old test, and said why. */
export const HELD = {
  state: 'held',
  outcome: 'held',
  files: filesOf(TEST_CHANGE + PATCH),
  evidence: evidence({ old_tests: 'fail' }),
  review:
    'The new total matches the invoice. The old test encoded the rounding bug.\nVERDICT: PASS',
  holds: [
    {
      code: 'old_tests_fail',
      message: 'The checks pass only with the tests as the agent changed them.',
      files: ['test/invoice.test.ts'],
      failure: '● adds tax to three lines\n  Expected: 1080\n  Received: 1079',
      reason: 'The old test expected tax to be rounded on each line, which is the bug to mend.',
    },
  ],
};

const TITLES = [
  'Round tax once, on the whole cart',
  'Store sessions outside the process',
  'Export orders as CSV',
  'Retry failed webhooks with a growing delay',
  'Show stock levels on the product page',
  'Drop the unused coupon tables',
  'Validate postcodes for Ireland and the Netherlands at checkout',
];

/** A night with every kind of task in it. */
export function night(count) {
  const pace = Math.min(30 / count, 1);
  let clock = 0;
  const next = (tool, minutes, more) => attempt(tool, clock, (clock += minutes * pace), more);
  const down = {
    failure_kind: 'usage_limit',
    error: "You've hit your limit.",
    usage: UNKNOWN,
    answer: '',
  };
  const fellBack = { reason: { kind: 'fallback', from: 'claude', failure_kind: 'usage_limit' } };
  const rejected = { failure_kind: 'check_failed' };
  const review = () => next('gemini', 2, { stage_id: 'reviewer', answer: 'VERDICT: PASS' });
  const landed = {
    commit: '4be1f07a9c2d51e0b7',
    summary:
      'The total now rounds tax once, on the sum of the lines, so it matches the invoice.\nI added a test for the case that was a cent off.',
    files: filesOf(PATCH),
    evidence: evidence(),
    checks: [{ description: 'npm test', passed: true, problem: null, log: 'Tests: 212 passed' }],
  };
  const kinds = {
    0: () => ({
      ...landed,
      attempts: [
        next('claude', 2, down),
        next('codex', 6, { ...fellBack, ...rejected }),
        next('codex', 3, { round: 2 }),
        review(),
      ],
      cautions: [
        {
          code: 'tests_changed',
          message: `An existing test was edited: test/cart-${Math.round(clock)}.test.ts`,
        },
      ],
    }),
    1: () => ({
      state: 'needs_answer',
      question: 'Should sessions go to Redis, which the worker already uses, or to Postgres?',
      attempts: [next('claude', 4)],
    }),
    2: () => ({
      ...landed,
      commit: null,
      state: 'failed',
      error: 'npm test still failed after 3 rounds.',
      cause: LOG,
      checks: [{ description: 'npm test', passed: false, problem: 'exit 1', log: LOG }],
      attempts: [1, 2, 3].map((round) => next('claude', 5, { round, ...rejected })),
    }),
    9: () => ({ state: 'blocked', blocked_by: ['T2'], run_id: null }),
    14: () => {
      const first = next('claude', 1, down);
      const waits = [wait('claude', clock, (clock += 48 * pace))];
      return { ...landed, waits, attempts: [first, next('claude', 8), review()] };
    },
  };
  const tasks = Array.from({ length: count }, (_, index) => {
    const plain = () => ({
      ...landed,
      attempts: [next(index % 4 ? 'claude' : 'codex', 4 + ((index * 7) % 9)), review()],
    });
    return task(`T${index + 1}`, {
      title: TITLES[index % TITLES.length],
      ...(kinds[index % 30] ?? plain)(),
    });
  });
  return reportOf(tasks, { duration_seconds: clock * 60 });
}

/** A report in which `text` is everything that a task file, an agent or a repository can supply. */
export function reportFullOf(text) {
  const route = {
    tool: text,
    provider: text,
    model: text,
    stage_id: text,
    error: text,
    answer: text,
  };
  const facts = {
    title: text,
    branch: text,
    question: text,
    error: text,
    cause: text,
    summary: text,
    cautions: [{ code: 'tests_changed', message: text }],
    files: [
      {
        path: text,
        change: 'renamed',
        renamed_from: text,
        insertions: 1,
        deletions: 0,
        diff: [`+${text}`],
      },
    ],
    checks: [{ description: text, passed: false, problem: text, log: text }],
    attempts: [
      attempt('a', 0, 1, {
        ...route,
        reason: { kind: 'fallback', from: text, failure_kind: 'timeout' },
      }),
    ],
    waits: [wait(text, 1, 2)],
  };
  const tasks = ['landed', 'failed', 'needs_answer'].map((state, at) =>
    task(`${text}${at}`, { ...facts, state }),
  );
  return reportOf(tasks, {
    name: text,
    branch: text,
    stopped: text,
    continue_with: ['backlog', text],
  });
}
