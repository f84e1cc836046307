import fs from 'node:fs';
import { afterEach, describe, expect, test } from '@jest/globals';
import { FOREVER, isAlive, LIMIT, p, until } from '../../../../test/support/project.js';

const routers: number[] = [];
afterEach(async () => {
  for (const pid of routers.filter(isAlive)) process.kill(pid);
  await until(() => !routers.some(isAlive));
  routers.length = 0;
});

async function detach(args: string[], options = {}) {
  const receipt = await p.json([...args, '--detach'], options);
  expect(receipt).toMatchObject({ exit_code: 0, status: 'running' });
  routers.push(receipt.pid);
  return receipt;
}

async function liveOnce(isReady: (live) => unknown) {
  for (;;) {
    const [live] = (await p.json(['status'])).live;
    if (isReady(live)) return live;
  }
}

test('a detached run can be seen, followed and awaited', async () => {
  p.oneStage({ acts: [{ out: 'thinking it over\n', until: 'go' }], stage: { checks: ['exit 3'] } });
  const { run_id } = await detach(['run', '--prompt-file', '-', '--events', 'events.jsonl'], {
    input: 'From stdin',
  });
  const live = await liveOnce(({ runs }) => runs[0].stages[0]?.activity);
  expect(live).toMatchObject({
    id: run_id,
    kind: 'run',
    stage_id: 's',
    tool: 'a',
    waiting_until: null,
  });
  expect((await p.run(['status'])).stdout).toMatch(/From stdin\n +s: a, .*\n +thinking it over/);
  expect((await p.run(['runs', 'show', 'latest'])).stdout).toMatch(/running:\n {2}- s: a, /);
  expect(await p.json(['runs', 'diff', 'latest'])).toMatchObject({ exit_code: 0, live: true });

  const [following, waiting] = [p.run(['logs', '-f']), p.json(['wait'])];
  p.open('go');
  expect(await waiting).toMatchObject({ run_id, status: 'failed', exit_code: 4 });
  expect((await following).stdout).toMatch(
    /s: started on a\n[^]*check failed[^]*run failed, exit 4/,
  );
  expect(p.read('events.jsonl')).toContain('"workflow_finished"');
  expect(await p.json(['status'])).toMatchObject({
    live: [],
    needs: [{ id: run_id, next_step: 'resume' }],
  });
});

test('a prompt too large for one write reaches a detached run whole', async () => {
  const input = 'word '.repeat(1_000_000);
  p.oneStage({ acts: [{ readStdin: true, out: 'ok' }], tool: { command: ['a'], stdin: 'prompt' } });
  await detach(['run', '--prompt-file', '-'], { input });
  await p.run(['wait']);
  expect(p.calls()[0].stdin.includes(input.trim())).toBe(true);
});

test.each([
  [['run', 'x', '--workflow', 'nope']],
  [['run', 'x', '--worktree']],
  [['run', 'x', '--events', 'no/such/folder']],
  [['resume']],
])('%j is refused as it is without --detach', async (args) => {
  p.oneStage();
  const [plain, detached] = [await p.json(args), await p.json([...args, '--detach'])];
  expect([detached.exit_code, detached.error]).toEqual([2, plain.error]);
  expect([p.calls(), p.runs()]).toEqual([[], []]);
});

describe('stop', () => {
  test('ends a run in another terminal as Ctrl+C would, and a detached resume goes on', async () => {
    p.oneStage({ acts: [FOREVER, { out: 'done' }] });
    const { ended } = p.start(['run', 'x']);
    await until(() => p.calls().length === 1);
    expect(await p.json(['stop'])).toMatchObject({ exit_code: 0, stopped: true });
    expect(isAlive(p.calls()[0].pid)).toBe(false);
    expect((await ended).code).toBe(130);
    expect(await p.json(['stop'])).toMatchObject({ exit_code: 0, stopped: false });

    await detach(['resume']);
    expect(await p.json(['wait'])).toMatchObject({ status: 'succeeded' });
  });

  test('does not choose between two', async () => {
    p.oneStage({ acts: [FOREVER], stage: { access: 'read-only', updates_plan: false } });
    const [one, two] = [await detach(['run', 'x']), await detach(['run', 'y'])];
    expect(await p.json(['stop'])).toMatchObject({
      exit_code: 2,
      error: expect.stringContaining(two.run_id),
    });
    await p.run(['stop', one.run_id]);
    expect((await p.json(['status'])).live).toMatchObject([{ id: two.run_id }]);
  });

  test('works while the config is broken', async () => {
    p.oneStage({ acts: [FOREVER] });
    await detach(['run', 'x']);
    p.write('cli-router.yaml', 'tools: [');
    expect(await p.json(['stop'])).toMatchObject({ stopped: true, warnings: [expect.any(String)] });
  });
});

test('a killed router is never taken for a success, and stop sees its agent gone', async () => {
  p.oneStage({ acts: [FOREVER] });
  const { pid } = await detach(['run', 'x']);
  await until(() => p.calls().length === 1);
  process.kill(pid, 'SIGKILL');
  expect(await p.json(['wait'])).toMatchObject({
    exit_code: 1,
    status: 'interrupted',
    overall_outcome: 'failed',
  });
  await p.run(['stop']);
  expect(isAlive(p.calls()[0].pid)).toBe(false);
  expect(p.read(`${p.env.HOME}/.cli-router/logs/cli-router.log`)).toMatch(
    /workflow_started.*\n.*stage_started/,
  );
});

test('a detached run waits out a limit, says until when, and keeps the machine awake', async () => {
  const resetsAt = Math.floor(Date.now() / 1000) + 3600;
  p.oneStage({ acts: [{ ...LIMIT, err: `Claude AI usage limit reached|${resetsAt}\n` }] });
  p.install('caffeinate', `#!/bin/sh\necho $$ > '${p.root}/awake'\nshift; exec "$@"\n`);
  await detach(['run', 'x']);
  const { waiting_until } = await liveOnce((live) => live.waiting_until);
  expect(Date.parse(waiting_until)).toBe(resetsAt * 1000);
  expect((await p.run(['status'])).stdout).toContain('s: waiting for a until');

  const keeper = Number(fs.readFileSync(`${p.root}/awake`, 'utf8'));
  expect(isAlive(keeper)).toBe(true);
  await p.run(['stop']);
  await until(() => !isAlive(keeper));
});

test('a detached resume waits out a limit though it goes back to the config that the run named', async () => {
  const resetsAt = Math.floor(Date.now() / 1000) + 3600;
  p.oneStage({ acts: [{ ...LIMIT, err: `Claude AI usage limit reached|${resetsAt}\n` }] });
  fs.renameSync(p.path('cli-router.yaml'), p.path('named.yaml'));
  await p.run(['run', 'x', '--config', 'named.yaml']);
  await detach(['resume']);
  const live = await liveOnce((live) => !live || live.waiting_until);
  expect(Date.parse(live?.waiting_until)).toBe(resetsAt * 1000);
});

test('a detached run pauses for approval, and status says how to give it', async () => {
  p.oneStage({ stage: { approve: true } });
  const { run_id } = await detach(['run', 'x']);
  expect(await p.json(['wait'])).toMatchObject({ exit_code: 75, status: 'paused' });
  expect((await p.run(['status'])).stdout).toContain(`cli-router resume ${run_id} --approve`);
});

test('status lists a --worktree run until it is merged, and never offers one that failed', async () => {
  p.oneStage({ acts: [{ write: { one: 'x' }, exit: 1 }, { write: { two: 'x' } }] });
  p.commitAll();
  await p.run(['run', 'x', '--worktree']);
  const { run_id } = await p.json(['run', 'y', '--worktree']);
  expect((await p.json(['status'])).needs).toMatchObject([{ id: run_id, next_step: 'merge' }]);
  expect((await p.run(['status'])).stdout).toMatch(/unverified, and not merged\n.*router merge /);
  await p.run(['merge']);
  expect((await p.json(['status'])).needs).toEqual([]);
});

test.each([
  ['failed', { exit: 1 }, 'resume'],
  ['asked', { out: 'QUESTION: Which?' }, 'answer'],
])('status drops a run that %s while its branch is discarded', async (_, act, next_step) => {
  p.oneStage({ acts: [{ write: { one: 'x' }, ...act }], defaults: { briefing: true } });
  p.commitAll();
  const { branch } = await p.json(['run', 'x', '--worktree']);
  const needs = async () => (await p.json(['status'])).needs;
  const tip = p.git('rev-parse', branch).trim();
  expect(await needs()).toMatchObject([{ next_step, branch }]);
  await p.run(['discard', '--yes']);
  expect(await needs()).toEqual([]);
  p.git('branch', branch, tip);
  expect(await needs()).toMatchObject([{ next_step, branch }]);
});

test('a resume of a discarded run says what it takes, and starts no agent', async () => {
  p.oneStage({ acts: [{ write: { one: 'x' }, exit: 1 }] });
  p.commitAll();
  await p.run(['run', 'x', '--worktree']);
  await p.run(['discard', '--yes']);
  const { code, stderr } = await p.run(['resume']);
  expect([code, p.calls().length]).toEqual([2, 1]);
  expect(stderr).toMatch(/is gone\. Put it back .* or start a new run\.\n$/);
});

test('a detached backlog shows its task, stops after it, and says what is left', async () => {
  p.write('TODO.md', '- [ ] First thing\n- [ ] Second thing\n');
  p.oneStage({
    acts: [{ write: { one: 'x' }, out: 'Did it.', until: 'go' }],
    stage: { checks: ['true'] },
  });
  p.commitAll();
  expect((await p.run(['backlog', 'missing.md', '--detach'])).code).toBe(2);
  const { backlog_id } = await detach(['backlog', 'TODO.md']);
  await until(() => p.calls().length === 1);
  expect((await p.json(['status'])).live).toMatchObject([
    {
      id: backlog_id,
      kind: 'backlog',
      stage_id: 's',
      runs: [{ task_id: 'first-thing' }],
      backlog: { tasks: { running: 1, pending: 1 } },
    },
  ]);

  const [following, stopping] = [p.run(['logs', '-f']), p.run(['stop', '--after-task'])];
  await liveOnce(({ backlog }) => backlog.phase === 'stopping');
  p.open('go');
  await stopping;
  expect((await following).stdout).toMatch(
    /started: First thing\n[^]*\[first-thing] s: done[^]*landed as[^]*backlog ended/,
  );
  expect((await p.json(['wait', 'TODO.md'])).tasks).toMatchObject([
    { state: 'landed' },
    { state: 'pending' },
  ]);
  expect((await p.run(['status'])).stdout).toMatch(
    /1 task is still to do.*\n +cli-router backlog \S+\n.*\n +cli-router merge \S+\n/,
  );
});

test('continue can be detached', async () => {
  p.oneStage();
  const first = await p.json(['run', 'x']);
  const { run_id } = await detach(['continue', 'more']);
  expect(await p.json(['wait'])).toMatchObject({
    run_id,
    parent_run_id: first.run_id,
    exit_code: 0,
  });
});

test('a detached backlog whose baseline is red says so, and exits 4', async () => {
  p.write('TODO.md', '- [ ] One\n');
  p.oneStage({ stage: { checks: ['echo RED-$((1 + 1)); false'] } });
  p.commitAll();
  const { code, stdout, stderr } = await p.run(['backlog', 'TODO.md', '--detach']);
  expect([code, stdout, stderr]).toEqual([4, '', expect.stringContaining('RED-2')]);
});
