import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { agentNamed, codex, type Agent } from './harness/agents.js';
import type { ModelRequest, Step } from './harness/model-api.js';
import { createProject, writeFiles } from './harness/project.js';

const TASKS = Array.from({ length: 10 }, (_, index) => index + 1);
const [OUTAGE_AT, MISTAKE_AT, LIMIT_AT] = [2, 4, 7];
const CHECK = 'if grep -rs wrong --include="item-*" .; then echo An item is wrong; false; fi';

/** Stands in for the models of two providers, through a night with an outage and a limit. */
function createNight() {
  const answered: string[] = [];
  const refused = new Set<string>();
  let isOutageOver = false;

  function reply({ name, shell }: Agent, { messages }: ModelRequest): Step {
    const said = JSON.stringify(messages);
    const task = Number(/as item-(\d+)/.exec(said)?.[1]);
    const stage = /Plan this change|Review a change|$/.exec(said)![0] || 'Code';
    const calls = messages.filter(({ role }) => role === 'tool').length;
    const round = said.includes('The last round was rejected') ? 2 : 1;

    // Both are down until the router has tried each, waited, and come back to the first.
    isOutageOver ||= refused.has('codex') && name === 'claude';
    if (task === OUTAGE_AT && !isOutageOver) {
      refused.add(name);
      return { status: 500 };
    }
    if (name === 'claude' && task === LIMIT_AT && stage === 'Code' && calls > 0)
      return {
        status: 429,
        message: 'Usage limit reached. Try again in 5 hours.',
        retryAfter: 18_000,
      };

    if (stage === 'Code' && calls < round) {
      const text = task === MISTAKE_AT && round === 1 ? 'wrong' : task;
      return { call: shell(`echo ${text} > item-${task}.txt`) };
    }
    answered.push(`${task} ${stage} ${round}`);
    return { text: stage === 'Review a change' ? 'VERDICT: PASS' : 'Write the number.' };
  }
  return { answered, reply };
}

test('ten tasks land on claude and codex with no config, through an outage and a limit', async () => {
  const claude = agentNamed('claude');
  const { answered, reply } = createNight();
  const project = await createProject(claude, () => (request) => reply(claude, request));
  await project.install(codex, (request) => reply(codex, request));
  // Left to retry, they would add a minute to the outage.
  project.env.CLAUDE_CODE_MAX_RETRIES = '0';
  const settings = readFileSync(join(project.home, '.codex/config.toml'), 'utf8');
  const quickToGiveUp = `model = "${codex.model}"\n${settings}request_max_retries = 0\nstream_max_retries = 0\n`;
  writeFiles(project.home, { '.codex/config.toml': quickToGiveUp });
  const list = TASKS.map((n) => `- [ ] Task ${n}\n  Save its number as item-${n}.txt\n`).join('');
  writeFiles(project.folder, { 'TODO.md': list });
  project.git('add', '.');
  project.git('commit', '--quiet', '--message=List the tasks');

  const receipt = await project.command(['backlog', 'TODO.md', '--check', CHECK]);

  expect(receipt).toMatchObject({
    exit_code: 0,
    tasks: TASKS.map(() => ({ outcome: 'verified' })),
  });
  const { branch } = receipt;
  expect(project.git('rev-list', '--count', `HEAD..${branch}`)).toBe('10');
  expect(TASKS.map((n) => Number(project.git('show', `${branch}:item-${n}.txt`)))).toEqual(TASKS);
  expect(project.git('status', '--porcelain')).toBe('');
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  // Nothing was paid for twice: three stages for each task, and one fix round.
  expect([answered.length, new Set(answered).size]).toEqual([31, 31]);

  const attemptsAt = async (task: number) => {
    const { run } = await project.command(['runs', 'show', receipt.tasks[task - 1].run_id]);
    return run.attempts.map(({ stage_id, tool, failure_kind, skipped, continued }) =>
      [stage_id, tool, failure_kind, skipped && 'skipped', continued && 'continued']
        .filter(Boolean)
        .join(' '),
    );
  };
  expect((await attemptsAt(OUTAGE_AT)).slice(0, 3)).toEqual([
    'planner claude transport_failure',
    'planner codex transport_failure',
    'planner claude continued',
  ]);
  expect(await attemptsAt(MISTAKE_AT)).toEqual([
    'planner claude',
    'coder claude check_failed',
    'coder claude continued',
    'review codex',
  ]);
  expect((await attemptsAt(LIMIT_AT)).slice(1, 3)).toEqual([
    'coder claude usage_limit',
    'coder codex',
  ]);
  expect((await attemptsAt(10)).slice(0, 2)).toEqual([
    'planner claude usage_limit skipped',
    'planner codex',
  ]);
}, 600_000);
