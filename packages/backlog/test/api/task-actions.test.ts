import fs from 'node:fs';
import { acceptTask, continueTask, discardTask, mergeWork, tellTask } from '@cli-router/backlog';
import { describe, expect, test } from '@jest/globals';
import { claudeResult, p, until } from '../../../../test/support/project.js';
import {
  about,
  changed,
  fileOn,
  night,
  obeyRemarks,
  prompts,
  run,
  start,
  states,
  subjects,
  waitFor,
} from '../support/night.js';

const tell = async (task, line, more?) =>
  continueTask(await about(task, { text: `<<${line}>>`, ...more }));
const drop = async (task) => discardTask(await about(task));
const merge = async (options = {}) => mergeWork({ ...(await p.host()), ...options });
const ONE = ['One', 'echo draft > one'];
const TWO = ['Two', 'echo 2 > two'];

function nightOf(tasks, options?) {
  night(tasks, options);
  obeyRemarks();
}

describe('continue', () => {
  test('reworks a landed task from its own change, in its own place, and runs no other', async () => {
    nightOf([ONE, TWO, ['Three', 'touch three']]);
    await run({ limit: 2 });
    const receipt = await tell('one', 'echo mended | tee -a one');
    expect([receipt.exit_code, states(receipt)]).toEqual([
      0,
      { one: 'landed', two: 'landed', three: 'pending' },
    ]);
    expect([subjects(receipt.branch), fileOn(`${receipt.branch}~`, 'one')]).toEqual([
      ['One', 'Two'],
      'draft\nmended\n',
    ]);
    expect(p.read(`${receipt.tasks[0].runs[1].dir}/run.patch`)).toMatch(/\+draft\n\+mended/);
    expect((await merge()).merged).toEqual(['one', 'two']);
  });

  test('leaves a task whose rework failed out of a merge, with what needs it, until it is accepted', async () => {
    nightOf([ONE, [...TWO, 'depends_on: one']]);
    await run();
    expect((await tell('one', 'touch bad')).tasks[0]).toMatchObject({
      state: 'failed',
      earlier_commit: expect.any(String),
    });
    expect((await merge()).warnings).toEqual([
      expect.stringMatching(/'one' is left out.*cli-router accept one/),
      expect.stringMatching(/'two' is left out, as it needs 'one'/),
    ]);
    await expect(merge({ only: ['one'] })).rejects.toThrow(/accept one/);
    expect((await acceptTask(await about('one'))).task).toMatchObject({
      state: 'landed',
      remarks: [],
    });
    expect([(await merge()).merged, p.read('one')]).toEqual([['one', 'two'], 'draft\n']);
  });

  test('takes off a later task that the rework breaks, and the next start does it again', async () => {
    nightOf([ONE, ['Two', 'cat one | tee -a two; echo 2 | tee -a one']]);
    await run();
    const receipt = await tell('one', 'echo other > one');
    expect([states(receipt).two, receipt.warnings]).toEqual([
      'pending',
      [expect.stringMatching(/'two' no longer fits/)],
    ]);
    expect(fileOn((await run()).branch, 'two')).toBe('other\n');
  });

  test('gives a merged task a follow-up commit, under the checks that it had', async () => {
    nightOf([ONE]);
    await run({ checks: ['! test -e worse'] });
    await merge();
    expect(states(await tell('one', 'touch worse'))).toEqual({ one: 'failed' });
    expect(states(await tell('one', 'echo more | tee -a one'))).toEqual({ one: 'landed' });
    await merge();
    expect([p.git('log', '--format=%s'), p.read('one')]).toEqual([
      'One\nOne\nStart\n',
      'draft\nmore\n',
    ]);
  });

  test('tells a task that failed what the check printed, as a retry does', async () => {
    nightOf([['One', 'touch bad']], {
      stage: { checks: ['! test -e bad || ! echo RED-$((1 + 1))'] },
    });
    await run();
    await run({ retry: true });
    expect(changed((await tell('one', 'touch one')).branch)).toEqual(['one']);
    expect(prompts().map((prompt) => prompt.includes('RED-2'))).toEqual([false, true, true]);
  });

  test("gives a rework the task's plan, which stays out of its commit", async () => {
    const planner = { id: 'planner', tool: 'plan', access: 'read-only', output_file: 'PLAN.md' };
    nightOf([ONE], { stages: [planner], tools: { plan: p.agent('plan', { out: 'The plan' }) } });
    await run();
    const { branch, tasks } = await tell('one', 'cat PLAN.md > seen');
    expect(tasks[0].cautions.map(({ code }) => code)).not.toContain('left_out');
    expect([changed(branch), fileOn(branch, 'seen').trim(), p.order]).toEqual([
      ['one', 'seen'],
      'The plan',
      'plan',
    ]);
  });

  test('is the answer of a task that asked, which goes on with its files', async () => {
    nightOf([['One', 'touch first; echo "QUESTION: Which?"; exit']]);
    await run();
    expect(changed((await tell('one', 'touch second')).branch)).toEqual(['first', 'second']);
  });

  test('gives a running task one more round before it lands, and waits for that', async () => {
    nightOf([['One', `touch one; ${waitFor('go')}`]]);
    const { result, task } = await start();
    await until(() => prompts().length === 1);
    const told = tell('one', 'touch more');
    await until(() => task('one').remarks.length === 1);
    p.open('go');
    expect((await told).exit_code).toBe(0);
    const { branch } = await result;
    expect([subjects(branch), changed(branch)]).toEqual([['One'], ['more', 'one']]);
  });

  test('reaches claude at once', async () => {
    night([ONE], { stage: { cli: 'claude' } });
    p.agent(
      'claude',
      { write: { one: '' }, until: 'never' },
      { write: { more: '' }, out: claudeResult(), readStdin: true },
    );
    const { result } = await start();
    await until(() => p.calls().length === 1);
    await tellTask(await about('one', { text: 'ALSO-THIS' }));
    const { branch, tasks } = await result;
    expect([changed(branch), tasks[0].runs.length]).toEqual([['more', 'one'], 1]);
    expect(p.calls()[1].stdin).toContain('ALSO-THIS');
  });

  test('refuses options that a live backlog would not take up', async () => {
    nightOf([['One', waitFor('never')]]);
    const { stop } = await start();
    await expect(tell('one', 'true', { budget: 5 })).rejects.toThrow(/takes only your words/);
    expect((await stop()).tasks[0].remarks).toEqual([]);
  });
});

test('an agent that says why it changed nothing is not asked again, and its words are kept', async () => {
  const stage = { checks: [{ type: 'changed' }], on_reject: { max_rounds: 3 } };
  night([['One', 'echo There is no such file.; exit']], { stage });
  expect((await run()).tasks[0]).toMatchObject({
    state: 'no_change',
    explanation: 'There is no such file.',
  });
  expect(prompts()).toHaveLength(1);
});

describe('discard', () => {
  test('keeps a task open and dropped until it is continued or changed', async () => {
    nightOf([ONE, TWO]);
    const { branch } = await run();
    const { old_tip } = await drop('one');
    await drop('two');
    expect(states(await run({ retry: true }))).toEqual({ one: 'dropped', two: 'dropped' });
    p.git('gc', '--quiet', '--prune=now');
    expect([subjects(branch), subjects(old_tip), prompts().length]).toEqual([
      [],
      ['One', 'Two'],
      2,
    ]);

    await tell('one', 'touch again');
    p.write('TODO.md', p.read('TODO.md').replace('echo 2 > two', 'touch changed'));
    expect(changed((await run()).branch)).toEqual(['again', 'changed']);
  });

  test('stops a running task, and takes a landed one off the branch of a live backlog', async () => {
    nightOf([ONE, ['Two', waitFor('never')], ['Three', `touch three; ${waitFor('go')}`]]);
    const { result } = await start();
    await until(() => prompts().length === 2);
    await drop('two');
    await until(() => prompts().length === 3);
    expect(await drop('one')).toMatchObject({ live: true, task: { state: 'dropped' } });
    p.open('go');
    const { exit_code, branch } = await result;
    expect([exit_code, changed(branch)]).toEqual([0, ['three']]);
    // The stopped run's snapshots are gone, and only the backlog holds anything.
    expect(p.git('for-each-ref', 'refs/cli-router')).not.toMatch(/held\/(?!todo-)/);
  });

  test('ends before a live backlog takes words for the same task', async () => {
    const slow = `! test -e two || test -e one || { touch "$HOME/checking"; ${waitFor('checked')}; }`;
    nightOf([ONE, TWO, ['Three', waitFor('go')]], { stage: { checks: [slow] } });
    const { result, dir } = await start();
    await until(() => prompts().length === 3);
    const dropped = drop('one');
    await until(() => p.exists('../home/checking'));
    const told = tellTask(await about('one', { text: '<<touch one>>' }));
    await until(() => fs.readdirSync(dir).filter((name) => name.endsWith('.request')).length === 2);
    p.open('checked');
    await Promise.all([dropped, told]);
    p.open('go');
    expect(states(await result).one).toBe('landed');
  });

  test("changes nothing if a commit of the user's would no longer fit", async () => {
    nightOf([ONE]);
    const { branch } = await run();
    p.git('switch', '-q', branch);
    p.write('one', 'mine');
    p.git('commit', '-qam', 'Mine');
    p.git('switch', '-q', 'main');
    await expect(drop('one')).rejects.toThrow(/Your commit \w+ on .* would no longer fit/);
    expect([subjects(branch), (await merge()).merged]).toEqual([['One', 'Mine'], ['one']]);
  });
});

test('a task can be dropped after its file has been deleted', async () => {
  nightOf([ONE, TWO]);
  const { branch } = await run({ only: ['one', 'two'] });
  fs.rmSync(p.path('TODO.md'));
  await drop('one');
  expect(subjects(branch)).toEqual(['Two']);
});

test('a request that does not fit is refused with those that would', async () => {
  nightOf([ONE]);
  await run();
  await expect(acceptTask(await about('one'))).rejects.toThrow(
    /nothing to accept: its state is landed.*merge --only one.*continue one.*discard one/s,
  );
  for (const args of [
    ['discard', 'onr'],
    ['continue', 'onr', 'More'],
  ])
    expect((await p.run(args)).stderr).toContain("There is no task 'onr'. Did you mean 'one'?");
  await merge();
  await expect(drop('one')).rejects.toThrow(
    /its state is merged.\nThese would fit:\n {2}cli-router continue one "TEXT"$/,
  );
});
