import fs from 'node:fs';
import {
  listRuns,
  manifestOf,
  readRunState,
  startRun,
  watchRun,
} from '@cli-router/workflow/internal';
import { describe, expect, test } from '@jest/globals';
import { attempts, claudeResult, FOREVER, isAlive, p, resume, run, until } from './run.js';

async function collect(events) {
  const all = [];
  for await (const event of events) all.push(event);
  return JSON.parse(JSON.stringify(all));
}

/** Leaves the journal as a router would have that was killed before its last entry of this type. */
function cutBefore(dir, type) {
  const lines = fs.readFileSync(`${dir}/journal.jsonl`, 'utf8').split('\n');
  const at = lines.findLastIndex((line) => line.includes(`"type":"${type}"`));
  fs.writeFileSync(`${dir}/journal.jsonl`, `${lines.slice(0, at).join('\n')}\n{"type":"to`);
}

function failsOnce() {
  const stages = ['a', 'b'].map((tool) => ({ id: tool, tool, checks: ['true'] }));
  p.configure({ ...p.agents('a'), b: p.agent('b', { exit: 7 }, {}) }, stages);
  return run();
}

describe('a handle', () => {
  test('gives the events that another process sees, however late they are read', async () => {
    p.oneStage({ acts: [{ until: 'go' }], stage: { checks: ['true'] } });
    const host = await p.host();
    const handle = startRun({ ...host, prompt: 'task' });
    const watched = collect(watchRun(handle.id, host));
    await until(() => p.order);
    expect(readRunState(p.path('.cli-router/runs', handle.id)).running).toHaveLength(1);
    p.open('go');
    expect((await handle.result).run_id).toBe(handle.id);
    const events = await collect(handle.events);
    expect(events.map(({ event }) => event).join(' ')).toBe(
      'workflow_started stage_started check_finished stage_finished workflow_finished',
    );
    expect(await watched).toEqual(events);
  });

  test('stops the run, and its agent with it', async () => {
    p.oneStage({ acts: [FOREVER] });
    const handle = startRun({ ...(await p.host()), prompt: 'task' });
    await until(() => p.order);
    expect([(await handle.stop()).exit_code, isAlive(p.calls()[0].pid)]).toEqual([130, false]);
  });

  test.each([{ jobs: 0 }, { budget: NaN }, { stages: 'a' }, { route: { cli: 3 } }])(
    'is refused for %j, as the flag would be',
    async (options) => {
      p.oneStage();
      await expect(run(options)).rejects.toMatchObject({ code: 'usage' });
      expect(p.exists('.cli-router')).toBe(false);
    },
  );
});

describe('the journal', () => {
  test('folds into exactly what run.yaml says', async () => {
    await failsOnce();
    const { run_dir } = await resume();
    expect(p.manifest).toMatchObject(JSON.parse(JSON.stringify(manifestOf(readRunState(run_dir)))));
  });

  test('is listed alike from the comment that ends run.yaml, and without it', async () => {
    p.oneStage();
    const prompt = 'é \u0085\u2028\x7f "x"\n# head: {}';
    const file = `${(await run({ prompt })).run_dir}/run.yaml`;
    const { config } = await p.host();
    const quick = listRuns(config, p);
    expect(p.read(file)).toMatch(/\n# head: [ -~]+\n$/);
    p.write(file, p.read(file).replace(/.*\n$/, ''));
    expect([listRuns(config, p), quick[0].prompt]).toEqual([quick, prompt]);
  });

  test.each([0, 60, 400])('stands in for a run.yaml that is cut to %i bytes', async (bytes) => {
    fs.truncateSync(`${(await failsOnce()).run_dir}/run.yaml`, bytes);
    expect(listRuns((await p.host()).config, p)[0].exit_code).toBe(7);
    expect([(await resume()).exit_code, p.order]).toEqual([0, 'a b b']);
  });

  test('is named when it is damaged, and no older run is resumed in its place', async () => {
    await failsOnce();
    p.oneStage({ acts: [{ exit: 7 }] });
    const { run_dir } = await run();
    fs.writeFileSync(`${run_dir}/journal.jsonl`, 'nonsense\n');
    fs.writeFileSync(`${run_dir}/run.yaml`, '');
    await expect(resume()).rejects.toThrow(`${run_dir}/journal.jsonl: line 1 is damaged`);
  });

  test.each([
    // Git cannot remove a folder in which the router has just written, and then exits with 1.
    ['the run folder', 'git clean -qfdx || git clean -qfdx'],
    ['its files, but not the folder', 'rm -r .cli-router/runs/*/*'],
  ])('is written again after an agent deletes %s', async (_, sh) => {
    const stages = [
      { id: 'a', tool: 'a' },
      { id: 'b', tool: 'b' },
      { id: 'c', tool: 'a', input_template: '{all_stage_outputs}' },
    ];
    const b = p.agent('b', { sh, out: 'b answer' });
    p.configure({ ...p.agents('a'), b }, stages, { defaults: { track_changes: true } });
    p.commitAll();
    expect((await run()).exit_code).toBe(0);
    expect(p.prompts().at(-1)).toBe('## a\na answer\n\n## b\nb answer');
    expect([p.manifest.stages.length, p.git('status', '--short')]).toEqual([3, '']);
  });
});

describe('after a kill', () => {
  test.each([
    'attempt_ended',
    'verification_started',
    'check_finished',
    'verification_ended',
    'run_stopped',
  ])("just before %s, a provider's answer is not paid for again", async (type) => {
    p.agent('claude', { out: claudeResult({ result: 'Done.', total_cost_usd: 2 }) });
    p.configure({}, [{ id: 's', cli: 'claude', checks: ['true'] }]);
    cutBefore((await run()).run_dir, type);
    const receipt = await resume();
    expect([attempts(receipt), receipt.answer, receipt.usage.cost_usd]).toEqual([
      ['s:claude:ok'],
      'Done.',
      2,
    ]);
    expect(p.calls()).toHaveLength(1);
  });

  test('output with no result in it is no answer', async () => {
    p.oneStage({ acts: [{ out: 'half of' }, {}] });
    cutBefore((await run()).run_dir, 'attempt_ended');
    expect(attempts(await resume())).toEqual(['s:a:interrupted', 's:a:ok']);
  });
});

test('approval does not show a plan that this run did not write', async () => {
  p.write('PLAN.md', 'an old plan');
  fs.utimesSync(p.path('PLAN.md'), 1, 1);
  p.oneStage({ stage: { approve: true } });
  const shown = [];
  await run({ onApproval: async ({ readPlan }) => shown.push(readPlan()) > 0 });
  expect(shown).toEqual([undefined]);
});

test('a NUL in an earlier answer does not stop a prompt that is an argument', async () => {
  const a = p.agent('a', { sh: String.raw`printf 'x\000y'` });
  p.configure({ a, ...p.agents('b') }, [
    { id: 'a', tool: 'a' },
    { id: 'b', tool: 'b', input_template: '{previous_output}' },
  ]);
  expect([(await run()).exit_code, p.prompts('b')]).toEqual([0, ['x\uFFFDy']]);
});

test('a cancellation ends on_finish', async () => {
  p.oneStage({ defaults: { on_finish: 'touch began; sleep 99' } });
  const handle = startRun({ ...(await p.host()), prompt: 'task' });
  await until(() => p.exists('began'));
  expect(await handle.stop()).toMatchObject({
    exit_code: 0,
    warnings: [expect.stringContaining('on_finish')],
  });
});
