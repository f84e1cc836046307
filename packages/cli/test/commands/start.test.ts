import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { peakIn, printingPeak } from '../../../../scripts/peak-memory.mjs';
import { CLI } from '../../../../scripts/scratch-project.mjs';
import { FOREVER, isAlive, LIMIT, p, until } from '../../../../test/support/project.js';

describe('what a run prints', () => {
  test('is the summary on stdout, and progress on stderr', async () => {
    const lines = Array.from({ length: 20 }, (_, n) => `line ${n}`);
    p.configure({ a: p.agent('a', LIMIT), b: p.agent('b', { out: lines.join('\n') }) }, [
      { id: 's', tool: 'a', fallback_tools: ['b'] },
    ]);
    const { stdout, stderr } = await p.run(['run', 'x']);
    expect(stdout.split('\n')).toEqual([
      `run_dir: .cli-router/runs/${path.basename(p.runs()[0])}`,
      'plan_path: PLAN.md',
      's (a): exit 1',
      '  Error: 429 Too Many Requests',
      's (b): exit 0',
      ...lines.slice(0, 12).map((line) => `  ${line}`),
      '  ...',
      'exit_code: 0',
      '',
    ]);
    expect(stderr).toContain('s: falling back from a to b (usage_limit');
    expect((await p.run(['run', 'x', '--quiet'])).stderr).toBe('');
  });

  test('keeps every field of the Python release in the receipt, manifest, log and metrics', async () => {
    p.oneStage({
      acts: [{ err: 'tests failed\n', exit: 7 }],
      tool: { provider: 'acme', model: 'm' },
    });
    const receipt = await p.json(['run', 'x']);
    const has = (object, names) =>
      expect(Object.keys(object)).toEqual(expect.arrayContaining(names.split(' ')));
    const timing =
      'stage_id tool attempt started_at finished_at exit_code failure_kind duration_seconds subprocess_seconds stdout_bytes stderr_bytes';
    has(
      receipt,
      'schema_version cli_router_version command config workflow run_id run_dir overall_outcome duration_seconds fallback_used fallback_reason artifacts',
    );
    has(
      p.manifest,
      'workflow user_prompt plan_path exit_code error started_at finished_at duration_seconds',
    );
    has(p.manifest.stages[0], `${timing} command extracted_bytes artifacts`);
    for (const metrics of [
      p.manifest.metrics,
      JSON.parse(p.read('../home/.cli-router/logs/metrics.jsonl')),
    ]) {
      has(
        metrics,
        'run_id workflow started_at finished_at total_duration_seconds exit_code stage_count retry_count',
      );
      has(metrics.stages[0], timing);
    }
    expect(receipt.error).toBe("Stage 's' failed with exit code 7: tests failed");
    expect(receipt.stages).toMatchObject([
      { provider: 'acme', model: 'm', effort: null, fallback_used: false, fallback_reason: null },
    ]);
    expect(p.read('../home/.cli-router/logs/cli-router.log').match(/(?<=cli_router )\w+/g)).toEqual(
      ['workflow_started', 'stage_started', 'stage_finished', 'workflow_finished'],
    );
  });

  test('cannot drive the terminal', async () => {
    const attack = 'a\x1b]52;c;aGk=\x07\x1b[2J\x9b2J';
    p.oneStage({ acts: [{ out: attack, err: attack, exit: 1 }], stage: { id: attack } });
    for (const args of [
      ['run', attack],
      ['run', attack, '--json'],
      ['run', '--dry-run'],
      ['runs'],
      ['runs', 'show', 'latest'],
      ['config', 'show'],
    ]) {
      const { stdout, stderr } = await p.run(args);
      expect((stdout + stderr).replace(/[\n\t]/g, '')).not.toMatch(/\p{Cc}/u);
    }
  });

  test('is only events on stdout with --events -', async () => {
    p.oneStage({ stage: { checks: ['true'] } });
    const events = (await p.run(['run', 'x', '--events', '-'])).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(events.map(({ event }) => event)).toEqual([
      'workflow_started',
      'stage_started',
      'check_finished',
      'stage_finished',
      'workflow_finished',
    ]);
    expect(events.every(({ run_id, time }) => run_id && time)).toBe(true);
  });

  test('is not taken for an edit when it goes into the repository', async () => {
    const stages = ['one', 'two'].map((id) => ({
      id,
      tool: id,
      access: 'read-only',
      depends_on: [],
    }));
    const tools = {
      ...p.agents('one'),
      two: p.agent('two', { sh: 'until grep -q "one: done" night.log; do sleep 0.05; done' }),
    };
    p.configure(tools, stages, { defaults: { track_changes: true, log_dir: 'logs' } });
    p.commitAll();
    const log = fs.openSync(p.path('night.log'), 'w');
    const { code } = await p.run(['run', 'x', '--events', 'events.jsonl'], {
      stdio: ['ignore', log, log],
    });
    fs.closeSync(log);
    expect(code).toBe(0);
  });
});

describe('stdin', () => {
  test.each([
    [{}, 'piped'],
    [{ stdin: 'closed' }, ''],
  ])('of a tool with %j', async (tool, seen) => {
    p.oneStage({ acts: [{ readStdin: true }], tool });
    await p.run(['run', 'x'], { input: 'piped' });
    expect(p.calls()[0].stdin).toBe(seen);
  });

  test('may hold the prompt, as Windows saves it', async () => {
    p.oneStage();
    await p.run(['run', '--prompt-file', '-'], { input: '\ufeffone\r\ntwo' });
    expect(p.prompts()).toEqual(['one\ntwo']);
  });
});

describe('a run that is stopped', () => {
  async function startAndBlock() {
    p.configure({ ...p.agents('a'), b: p.agent('b', { out: 'partial\n', ...FOREVER }, {}) }, [
      { id: 'one', tool: 'a' },
      { id: 'two', tool: 'b', fallback_tools: ['a'] },
    ]);
    const router = p.start(['run', 'x', '--json']);
    await until(() => p.order === 'a b' && p.artifact('two.stdout'));
    return router;
  }

  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
    ['SIGHUP', 129],
  ])(
    'by %s ends the agent, prints the receipt and does not fall back',
    async (signal, exit_code) => {
      const { child, ended } = await startAndBlock();
      child.kill(signal);
      const { code, stdout } = await ended;
      expect(JSON.parse(stdout)).toMatchObject({ exit_code, status: 'interrupted' });
      expect([code, p.manifest.status, p.order, isAlive(p.calls('b')[0].pid)]).toEqual([
        exit_code,
        'interrupted',
        'a b',
        false,
      ]);
    },
  );

  test('by SIGKILL loses its agent, shows as interrupted, and resumes', async () => {
    const { child, ended } = await startAndBlock();
    expect((await p.json(['runs'])).runs[0].status).toBe('running');
    expect((await p.json(['resume'])).error).toContain('still running');
    expect((await p.json(['runs', 'prune', '--keep', '0'])).removed).toEqual([]);
    child.kill('SIGKILL');
    await ended;
    await until(() => !isAlive(p.calls('b')[0].pid));
    expect((await p.run(['runs', 'show', 'latest'])).stdout).toMatch(/status: interrupted[^]*two/);
    const { stages } = await p.json(['resume']);
    expect(
      stages.map(({ failure_kind, artifacts }) => [failure_kind, p.read(artifacts.stdout)]),
    ).toEqual([
      [null, 'a answer'],
      ['interrupted', 'partial\n'],
      [null, ''],
    ]);
  });
});

test('a closed stdout and an unwritable log do not stop a run', async () => {
  p.oneStage({
    acts: [{ out: 'done', until: 'go' }],
    defaults: { log_dir: 'cli-router.yaml/logs' },
  });
  const { child, ended } = p.start(['run', 'x', '--events', '-']);
  child.stdout.destroy();
  p.open('go');
  expect(await ended).toMatchObject({ code: 0, stderr: expect.not.stringContaining('EPIPE') });
});

test('a run folder that cannot be made is refused before any agent starts', async () => {
  p.oneStage({ defaults: { run_dir: 'cli-router.yaml/runs' } });
  expect([(await p.json(['run', 'x'])).exit_code, p.order]).toEqual([2, '']);
});

test('simultaneous runs keep apart, and stay out of git', async () => {
  p.oneStage();
  p.commitAll();
  const receipts = await Promise.all([1, 2, 3, 4, 5, 6].map((n) => p.json(['run', `job ${n}`])));
  expect(new Set(receipts.map(({ run_id, exit_code }) => exit_code === 0 && run_id)).size).toBe(6);
  expect([(await p.json(['stats'])).run_count, p.git('status', '--porcelain')]).toEqual([6, '']);
});

describe('peak memory', () => {
  function peakOf(...nodeArgs) {
    const [program, ...args] = printingPeak(p, [process.execPath, ...nodeArgs]);
    return peakIn(spawnSync(program, args, { cwd: p.cwd, env: p.env, encoding: 'utf8' }).stderr);
  }

  test('does not grow with the output', () => {
    p.configure({ a: { command: ['sh', '-c', 'yes chatter | head -c 300000000'] } }, [
      { id: 's', tool: 'a' },
    ]);
    expect(peakOf(CLI, 'run', 'x', '--quiet')).toBeLessThan(150);
    expect(p.manifest.stages[0].stdout_bytes).toBe(300_000_000);
  });

  test('counts what the program holds, and not what the test holds', () => {
    const held = Buffer.alloc(200e6, 1);
    expect(peakOf('-e', '0')).toBeLessThan(held.length / 1e6);
    expect(peakOf('-e', `Buffer.alloc(${held.length}, 1)`)).toBeGreaterThan(held.length / 1e6);
  });
});
