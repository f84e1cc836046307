// Takes a job in every state through every view, and then runs the command that they all advise.
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { commandLine } from '@cli-router/report/internal';
import { serveMcp } from '@cli-router/server';
import { expect, test } from '@jest/globals';
import { start as startTui } from '../packages/tui/test/support/in-process.js';
import { KEY } from '../packages/tui/test/support/user.js';
import { claudeResult, FOREVER, p, until } from './support/project.js';

const CHECK = '! test -e bad';
const FILLED = { 'YOUR ANSWER': 'Postgres', 'WHAT TO DO': 'Mend it', USD: '50' };

/** Each call of the agent costs $1.50. */
const act = (sh = 'true', result = 'Done.') => ({
  sh,
  readStdin: true,
  out: claudeResult({ result, total_cost_usd: 1.5, usage: { input_tokens: 1, output_tokens: 1 } }),
});
const [WORKS, BREAKS, MENDS] = [act('echo $$ > w$$'), act('touch bad'), act('rm -f bad; touch w')];
const ASKS = act('true', 'QUESTION: Which database?');

function project(acts, { stage = {}, more = [], file = 'cli-router.yaml' } = {}) {
  p.agent('claude', ...acts);
  const stages = [{ id: 'coder', cli: 'claude', checks: [CHECK], ...stage }, ...more];
  p.write(file, {
    defaults: { continue_conversation: false },
    workflows: { default: { stages } },
  });
  for (const name of ['value', 'test/value']) p.write(name, '1\n');
  p.write('TODO.md', '- [ ] One\n- [ ] Two\n');
  p.commitAll();
}

async function killed(args) {
  const { child, ended } = p.start(args);
  await until(() => p.calls().length === 1);
  child.kill('SIGKILL');
  await ended;
}

async function mcpWait(run_id) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const serving = serveMcp({ cwd: p.cwd, env: p.env, input, output });
  const params = { name: 'wait', arguments: { run_id } };
  input.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  const [reply] = await once(output, 'data');
  input.end();
  await serving;
  return JSON.parse(reply).result.structuredContent;
}

async function tuiScreens(isListed) {
  const env = { ...p.env, TERM: 'xterm-256color' };
  const user = await startTui({ cwd: p.cwd, env, onRemoval: () => undefined }).sees('Quit');
  try {
    expect(/[!●] .*(Run|Backlog): /.test(user.screen)).toBe(isListed);
    if (!isListed) return undefined;
    await user.press(KEY.enter).sees(/› (Summary|Backlog)/);
    return user.screen;
  } finally {
    await user.close();
  }
}

const flat = (text) => text.replaceAll('\\\n', '').replace(/\s+/g, ' ');
const unmarked = (page) => flat(page.replace(/<[^>]*>/g, ''));

/** Holds every view to one state, cost, check and command, and returns that command. */
async function agreed({ state, cost, passed, step, isListed = step !== undefined }, ending) {
  const print = async (...args) => {
    const { stdout, stderr } = await p.run(args);
    return flat(stdout + stderr);
  };
  const { report } = await p.json(['report']);
  const [task] = report.tasks;
  const need = report.needs.find(({ kind }) => kind !== 'caution') ?? report.next[0];
  expect([task.state, report.usage.cost_usd, need?.step]).toEqual([state, cost, step]);
  const check = ({ checks }) => checks.find(({ description }) => description === CHECK)?.passed;
  expect(check(task)).toBe(passed);

  const [status, wait, text, md, html] = await Promise.all([
    print('status'),
    print('wait'),
    ...['text', 'md', 'html'].map((format) => print('report', '--format', format)),
  ]);
  const endings = [wait, ...(ending ? [flat(ending.stdout + ending.stderr)] : [])];
  const views = [...endings, text, md.replaceAll('\\', ''), unmarked(html)];
  for (const view of cost === null ? [] : views) expect(view).toContain(`$${cost.toFixed(2)}`);
  for (const view of isListed ? [...views, status] : views) {
    // Markdown is for a pull request, which has no use for advice to merge.
    if (need?.step === 'merge' && view.startsWith('**')) continue;
    if (need) expect(view).toContain(commandLine(need.command));
    else expect(view).not.toMatch(/cli-router (merge|resume|backlog|continue|answer)/);
  }
  const { needs } = await p.json(['status']);
  expect(needs[0]?.command).toEqual(isListed ? need.command : undefined);

  const screen = await tuiScreens(isListed);
  if (screen && cost !== null) expect(flat(screen)).toContain(`$${cost.toFixed(2)}`);
  if (report.kind === 'run') {
    const result = await mcpWait(report.id);
    expect([result.outcome, result.usage.cost_usd, check(result), result.next_command]).toEqual([
      task.outcome,
      cost,
      passed,
      need?.command ?? null,
    ]);
    for (const view of passed === undefined ? [] : [...endings, screen ?? wait])
      expect(view).toContain(`${passed ? 'passed' : 'FAILED'}: ${CHECK}`);
  }
  return need?.command;
}

/** Runs an advised command, and gives the states that follow and how many agents it paid. */
async function follow(command) {
  const before = p.calls().length;
  const { code, stderr } = await p.run(command.slice(1).map((word) => FILLED[word] ?? word));
  if (code === 2) throw new Error(`${commandLine(command)} was refused: ${stderr}`);
  const { tasks } = (await p.json(['report'])).report;
  return `${tasks.map(({ state }) => state).join(' ')}, paid ${p.calls().length - before}`;
}

const RUN = ['run', 'Do it', '--worktree'];
const NIGHT = ['backlog', 'TODO.md'];
const SECOND = { id: 'second', cli: 'claude' };

test.each([
  {
    name: 'a run that is verified',
    acts: [WORKS],
    args: RUN,
    shown: { state: 'succeeded', cost: 1.5, passed: true, step: 'merge' },
    then: 'succeeded, paid 0',
  },
  {
    name: 'a run that failed its check',
    acts: [BREAKS, MENDS],
    args: RUN,
    stage: { on_reject: { max_rounds: 1 } },
    shown: { state: 'failed', cost: 1.5, passed: false, step: 'add_rounds' },
    then: 'succeeded, paid 1',
  },
  {
    name: 'a run that asks',
    acts: [ASKS, WORKS],
    args: RUN,
    shown: { state: 'needs_answer', cost: 1.5, step: 'answer' },
    then: 'succeeded, paid 1',
  },
  {
    name: 'a run that waits for approval',
    acts: [WORKS],
    args: RUN,
    more: [{ ...SECOND, approve: true }],
    shown: { state: 'needs_approval', cost: 1.5, passed: true, step: 'approve' },
    then: 'succeeded, paid 1',
  },
  {
    name: 'a run over its budget',
    acts: [WORKS],
    args: [...RUN, '--budget', '1'],
    more: [SECOND],
    shown: { state: 'failed', cost: 1.5, passed: true, step: 'raise_budget' },
    then: 'succeeded, paid 1',
  },
  {
    name: 'a backlog that landed',
    acts: [WORKS],
    args: NIGHT,
    shown: { state: 'landed', cost: 3, passed: true, step: 'merge' },
    then: 'merged merged, paid 0',
  },
  {
    name: 'a task that asks',
    acts: [ASKS, WORKS],
    args: NIGHT,
    shown: { state: 'needs_answer', cost: 3, step: 'answer' },
    then: 'pending landed, paid 0',
  },
  {
    name: 'a task that failed',
    acts: [BREAKS, WORKS, MENDS],
    args: NIGHT,
    shown: { state: 'failed', cost: 3, passed: false, step: 'retry' },
    then: 'landed landed, paid 1',
  },
  {
    name: 'a task that failed, with a named config and another task left out',
    acts: [BREAKS, MENDS],
    args: [...NIGHT, '--config', 'night.yaml', '--only', 'one'],
    file: 'night.yaml',
    shown: { state: 'failed', cost: 1.5, passed: false, step: 'retry' },
    then: 'landed skipped, paid 1',
  },
  {
    name: 'a task that failed and spent the budget, from stdin',
    acts: [BREAKS, MENDS],
    args: ['backlog', '-', '--budget', '1'],
    input: '- [ ] One\n',
    shown: { state: 'failed', cost: 1.5, passed: false, step: 'retry' },
    then: 'landed, paid 1',
  },
  {
    name: 'a task that changed nothing',
    acts: [act('true', 'I cannot tell which files you mean.'), WORKS],
    args: NIGHT,
    shown: { state: 'no_change', cost: 3, passed: true, step: 'retry' },
    then: 'landed landed, paid 1',
  },
  {
    name: 'a task that is held',
    acts: [act('echo 2 > value; echo 2 > test/value', 'TESTS CHANGED: it is 2 now.'), WORKS],
    args: NIGHT,
    stage: { checks: [CHECK, 'grep -xf test/value value'] },
    shown: { state: 'held', cost: 3, passed: true, step: 'accept' },
    then: 'landed landed, paid 0',
  },
  {
    name: 'a backlog over its budget',
    acts: [WORKS],
    args: [...NIGHT, '--budget', '1'],
    shown: { state: 'landed', cost: 1.5, passed: true, step: 'raise_budget' },
    then: 'landed landed, paid 1',
  },
])('$name', async ({ acts, args, input, shown, then, ...options }) => {
  project(acts, options);
  expect(await follow(await agreed(shown, await p.run(args, { input })))).toBe(then);
});

test.each([
  ['run', RUN, 'interrupted', 'succeeded, paid 1'],
  ['backlog', NIGHT, 'pending', 'landed landed, paid 2'],
])('a %s whose router was killed', async (_, args, state, then) => {
  project([FOREVER, WORKS]);
  await killed(args);
  expect(await follow(await agreed({ state, cost: null, step: 'resume' }))).toBe(then);
});

test.each([
  ['merged run', [WORKS], RUN, ['merge'], { state: 'succeeded', cost: 1.5, passed: true }],
  [
    'discarded run',
    [WORKS],
    RUN,
    ['discard', '--yes'],
    { state: 'succeeded', cost: 1.5, passed: true },
  ],
  [
    'discarded run that failed',
    [BREAKS],
    RUN,
    ['discard', '--yes'],
    { state: 'failed', cost: 1.5, passed: false },
  ],
])('a %s asks for nothing', async (_, acts, args, settle, shown) => {
  project(acts);
  await p.run(args);
  await p.run(settle);
  expect(await agreed(shown)).toBeUndefined();
});

test("a task's run advises nothing that would be refused", async () => {
  project([WORKS], { more: [SECOND] });
  const { tasks } = await p.json([...NIGHT, '--budget', '1']);
  for (const view of ['report', 'wait']) {
    const { stdout, stderr } = await p.run([view, tasks[0].run_id]);
    expect(stdout + stderr).toContain('budget');
    expect(stdout + stderr).not.toContain('cli-router resume');
  }
});

test('the advice for a failed task works while its backlog is live', async () => {
  project([BREAKS, { ...WORKS, until: 'go' }, MENDS]);
  const { ended } = p.start([...NIGHT, '--jobs', '1']);
  await until(() => p.calls().length === 2);
  const [{ command }] = (await p.json(['status'])).needs;
  expect((await p.json(['report'])).report.needs[0].command).toEqual(command);
  expect((await p.run([...command.slice(1), '--detach'])).code).toBe(0);
  p.open('go');
  expect([(await ended).code, p.calls().length]).toEqual([0, 3]);
});
