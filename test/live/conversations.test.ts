import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { agentNamed, agents } from './harness/agents.js';
import type { ModelRequest } from './harness/model-api.js';
import { answerOf, createProject } from './harness/project.js';

const CONTINUING = { defaults: { continue_conversation: true } };
/** Gemini saves nothing yet, and opencode and copilot have not named their conversation. */
const KEEP_AN_UNANSWERED_PROMPT = ['claude', 'codex', 'grok', 'qwen'];
const timesIn = (request: ModelRequest | undefined, text: string) =>
  JSON.stringify(request?.messages).split(text).length - 1;

describe.each(agents)('$name', (agent) => {
  test('edits with its write tool, then in a fix round of that conversation with the shell', async () => {
    const project = await createProject(agent, (folder) => [
      { call: agent.write(join(folder, 'written.txt'), 'hello\n') },
      { text: 'FIRST-ANSWER' },
      { call: agent.shell('echo hello > redirected.txt') },
      { text: 'Mended.' },
    ]);
    const check = 'test -e redirected.txt || { echo RED-$((6 * 7)); false; }';
    const stage = { checks: [check], on_reject: { max_rounds: 2 } };
    const { exit_code, stages, usage } = await project.run(stage, 'THE-REQUEST', CONTINUING);

    expect({ exit_code, stages }).toMatchObject({
      exit_code: 0,
      stages: [
        { failure_kind: 'check_failed', usage: { output_tokens: 60 } },
        { round: 2, continued: true, usage: { output_tokens: 60 } },
      ],
    });
    expect(usage.input_tokens).toBe(4 * 120);
    expect(stages[1].usage.cost_usd).toBe(stages[0].usage.cost_usd);
    expect(answerOf(stages[1])).toBe('Mended.');
    expect(['written.txt', 'redirected.txt'].map(project.read)).toEqual(['hello\n', 'hello\n']);
    const last = project.api.requests.at(-1);
    const held = ['THE-REQUEST', 'FIRST-ANSWER', 'RED-42'].map((text) => timesIn(last, text));
    expect(held).toEqual([1, 1, 1]);
  });

  test('has its prompt once, when a limit on its first request is over', async () => {
    let isLimited = true;
    const project = await createProject(
      agent,
      () => () => (isLimited ? { status: 429 } : { text: 'Done.' }),
    );
    // With a fallback waiting, the CLI is not left to sit out the limit.
    const tools = {
      [agent.name]: { provider: agent.name, failover_after_seconds: 0 },
      spare: { command: ['sh', '-c', 'echo "Error: 429" >&2; exit 1'] },
    };
    const more = { ...CONTINUING, tools };
    const limited = await project.run({ fallback_tools: ['spare'] }, 'THE-REQUEST', more);
    expect(limited.stages[0].failure_kind).toBe('usage_limit');

    isLimited = false;
    const { exit_code, stages, usage } = await project.command(['resume']);
    expect(stages.at(-1).continued === true).toBe(KEEP_AN_UNANSWERED_PROMPT.includes(agent.name));
    expect([exit_code, usage.output_tokens]).toEqual([0, 30]);
    expect(timesIn(project.api.requests.at(-1), 'THE-REQUEST')).toBe(1);
  });
});

// Grok would go on editing the first worktree, so it is given the earlier request and answer.
test.each([
  ['claude', true],
  ['codex', true],
  ['copilot', true],
  ['grok', false],
])('%s follows up in another worktree, and edits that one', async (name, continues) => {
  const agent = agentNamed(name);
  const project = await createProject(agent, () => [
    { call: agent.shell('pwd > first.txt') },
    { text: 'FIRST-ANSWER' },
    { call: agent.shell('pwd > second.txt') },
    { text: 'Added.' },
  ]);
  const first = await project.run({}, 'FIRST-WISH', CONTINUING, ['--worktree']);
  const second = await project.command(['continue', 'SECOND-WISH']);

  expect(second).toMatchObject({
    exit_code: 0,
    parent_run_id: first.run_id,
    usage: { output_tokens: 60, cost_usd: first.usage.cost_usd },
  });
  expect(second.stages[0].continued === true).toBe(continues);
  const last = project.api.requests.at(-1);
  const held = ['FIRST-WISH', 'FIRST-ANSWER', 'SECOND-WISH'].map((text) => timesIn(last, text));
  expect(held).toEqual([1, 1, 1]);
  const folderOf = (file: string) => project.git('show', `${second.branch}:${file}`);
  expect(new Set([project.folder, folderOf('first.txt'), folderOf('second.txt')]).size).toBe(3);
  expect(project.read('second.txt')).toBeUndefined();
});

test("claude's background command is waited for, and its remark hides no answer", async () => {
  const input = { command: 'sleep 7; echo done > late.txt', run_in_background: true };
  const project = await createProject(agentNamed('claude'), () => [
    { call: { name: 'Bash', input } },
    { text: 'The real answer.' },
    { text: 'That has finished.' },
  ]);
  const receipt = await project.run({});

  expect(receipt).toMatchObject({ exit_code: 0, warnings: [], usage: { output_tokens: 90 } });
  expect(answerOf(receipt.stages[0])).toBe('The real answer.\n\nThat has finished.');
  expect(project.read('late.txt')).toBe('done\n');
});
