import { continueRun } from '@cli-router/workflow';
import { describe, expect, test } from '@jest/globals';
import { attempts, claudeResult, FOREVER, p, resume, run, until } from '../run.js';

const ID = '11111111-1111-4111-8111-111111111111';
const lines = (...events: object[]) => events.map((event) => `${JSON.stringify(event)}\n`).join('');
const init = (session_id = ID) => lines({ type: 'system', subtype: 'init', session_id });
const WORKING = lines({
  type: 'assistant',
  message: {
    id: 'm1',
    content: [{ type: 'text', text: 'Working' }],
    usage: { input_tokens: 900, output_tokens: 90 },
  },
});

const claude = (fields = {}, act = {}) => ({
  readStdin: true,
  out: init() + claudeResult(fields),
  ...act,
});
const claudeFails = (result: string, before = '', act = {}) => ({
  readStdin: true,
  out: init() + before + claudeResult({ is_error: true, result }),
  exit: 1,
  ...act,
});
const codex = (thread_id: string, output_tokens: number, act = {}) => ({
  readStdin: true,
  out: lines(
    { type: 'thread.started', thread_id },
    { type: 'item.completed', item: { type: 'agent_message', text: 'codex answer' } },
    { type: 'turn.completed', usage: { input_tokens: 0, output_tokens } },
  ),
  ...act,
});

const LIMIT = 'API Error: 429 Too Many Requests';
const FIXES = { write: { fixed: '' } };
const FIX_LOOP = {
  checks: ['test -e fixed || { echo RED; false; }'],
  on_reject: { max_rounds: 3 },
};

function configure(stage: object, { tools = {}, defaults = {}, more = [] } = {}) {
  p.configure(tools, [{ id: 's', cli: 'claude', ...stage }, ...more], {
    defaults: { briefing: false, ...defaults },
  });
}
const sent = (name = 'claude') => p.calls(name).map(({ stdin }) => stdin);
const continued = ({ stages }) => stages.map((attempt) => attempt.continued === true);

describe('a fix round', () => {
  test('sends only the feedback, each time, and counts each dollar once', async () => {
    const costs = (total_cost_usd: number) => ({ total_cost_usd });
    p.agent('claude', claude(costs(0.1)), claude(costs(0.3)), claude(costs(0.6), FIXES));
    configure({ ...FIX_LOOP, input_template: 'Do {user_prompt}. {feedback}' });
    const receipt = await run();

    expect(continued(receipt)).toEqual([false, true, true]);
    expect(p.calls()[2].args.join(' ')).toMatch(new RegExp(`acceptEdits.* --resume ${ID}`));
    const feedback = expect.stringMatching(/^The last round was rejected[^]*RED/);
    expect(sent().slice(1)).toEqual([feedback, feedback]);
    expect(sent()[2]).not.toContain('Do task');
    expect(receipt.stages.map(({ usage }) => usage.cost_usd)).toEqual([0.1, 0.2, 0.3]);
  });

  test('starts afresh without the key', async () => {
    p.agent('claude', claude(), claude({}, FIXES));
    configure(FIX_LOOP, { defaults: { continue_conversation: false } });
    expect(continued(await run())).toEqual([false, false]);
    expect(p.calls()[1].args).not.toContain('--resume');
    expect(sent()[1]).toMatch(/^task/);
  });

  test('gives a later stage only the inputs that have changed', async () => {
    p.agent('a', { out: 'first report' }, { out: 'second report' });
    p.agent('claude', claude({ result: 'VERDICT: FAIL' }), claude({ result: 'VERDICT: PASS' }));
    const review = {
      ...{ id: 'review', cli: 'claude', role: 'reviewer', input_template: '{previous_output}' },
      ...{ checks: [{ type: 'verdict' }], on_reject: { retry_from: 's' } },
    };
    configure({ cli: 'a' }, { tools: { a: { command: ['a', '{prompt}'] } }, more: [review] });

    expect(continued(await run())).toEqual([false, false, false, true]);
    expect(sent()[1]).toBe('Do your task again, on the files as they are now.\n\nsecond report');
  });

  test.each([
    ['another tool on the same provider', 'claude', { cli: 'other' }],
    ['a model to which the CLI cannot carry it', 'codex', { model: 'larger' }],
  ])('does not hand it to %s', async (_, cli, route) => {
    p.agent('claude', claude(), claude({}, FIXES));
    p.agent('codex', codex(ID, 5), codex(ID, 5, FIXES));
    const stage = { ...FIX_LOOP, cli, on_reject: { escalate: [route] } };
    configure(stage, { tools: { other: { provider: 'claude' } } });

    expect(continued(await run())).toEqual([false, false]);
    expect(sent(cli)[1]).toMatch(/^task[^]*RED/);
  });

  test('is told when another agent has worked since', async () => {
    p.agent('claude', claude(), claudeFails(LIMIT), claude({}, FIXES));
    configure({ ...FIX_LOOP, fallback_tools: ['spare'] }, { tools: p.agents('spare') });

    expect(continued(await run())).toEqual([false, true, false, true]);
    expect(sent()[2]).toMatch(/^Another agent has worked[^]*RED/);
  });
});

describe('a conversation that is lost costs no round', () => {
  test.each([
    [`No conversation found with session ID: ${ID}`, 'it no longer has it'],
    ['Prompt is too long', 'Prompt is too long'],
  ])('when claude says %j', async (error, why) => {
    p.agent('claude', claude(), claudeFails(error), claude({ result: 'Mended' }, FIXES));
    configure({ ...FIX_LOOP, on_reject: { max_rounds: 2 } });
    const receipt = await run();

    expect(attempts(receipt)).toEqual(['s:claude:check_failed', 's:claude:ok']);
    expect(continued(receipt)).toEqual([false, false]);
    expect(receipt.warnings).toEqual([expect.stringContaining(why)]);
    expect(sent()[2]).toMatch(/^task[^]*RED/);
    expect(p.read(receipt.stages[1].artifacts.stdout)).not.toContain(error);
  });

  test('when codex silently begins another, which is ended at once', async () => {
    const [second, third] = [ID.replaceAll('1', '2'), ID.replaceAll('1', '3')];
    const begins = { out: lines({ type: 'thread.started', thread_id: second }), ...FOREVER };
    p.agent('codex', codex(ID, 30), begins, codex(third, 40), codex(third, 90, FIXES));
    configure({ ...FIX_LOOP, cli: 'codex' });
    const receipt = await run();

    expect(continued(receipt)).toEqual([false, false, true]);
    expect(sent('codex')[2]).toMatch(/^task/);
    expect(p.calls()[3].args.slice(-5)).toEqual(['--cd', p.cwd, 'resume', third, '-']);
    expect(receipt.usage.output_tokens).toBe(30 + 90);
  });
});

describe('an attempt that was cut off', () => {
  test('by a limit is asked to carry on, and is not sent its prompt twice', async () => {
    p.agent('claude', claudeFails(LIMIT), claude());
    configure({});
    await run();
    expect(continued(await resume())).toEqual([false, true]);
    expect(sent()[1]).toMatch(/^You were cut off[^\n]*$/);
  });

  test.each([
    ['again, if the model did not reply to it', '', true],
    ['no more, if it did', WORKING, false],
  ])('is sent the feedback %s', async (_, before, isResent) => {
    p.agent('claude', claude(), claudeFails(LIMIT, before), claude({}, FIXES));
    configure(FIX_LOOP);
    await run();
    expect(continued(await resume())).toEqual([false, true, true]);
    expect(sent()[2].includes('RED')).toBe(isResent);
  });

  test.each([
    [WORKING, true, 90],
    ['', false, null],
  ])('by a crash goes on only if the model had replied', async (printed, goesOn, tokens) => {
    p.agent('claude', { readStdin: true, out: init() + printed, ...FOREVER }, claude());
    configure({});
    const { child, ended } = p.start(['run', 'task', '--budget', '5']);
    await until(() => p.order === 'claude' && p.artifact('s.stdout') === init() + printed);
    child.kill('SIGKILL');
    await ended;
    const receipt = await resume();

    expect(continued(receipt)).toEqual([false, goesOn]);
    expect(sent()[1].startsWith('task')).toBe(!goesOn);
    expect(receipt.usage.output_tokens).toBe(tokens);
    expect(receipt.usage.cost_source).toBe(goesOn ? 'estimated' : undefined);
    expect(receipt.warnings.join().includes('the budget cannot see')).toBe(!goesOn);
  });

  test.each([
    ['a key', {}, { ANTHROPIC_API_KEY: 'another' }],
    ['a login folder', {}, { CLAUDE_CONFIG_DIR: '/elsewhere' }],
    ['access', { access: 'read-only' }, {}],
  ])('starts afresh after a change of %s', async (_, stage, env) => {
    p.agent('claude', claudeFails(LIMIT, WORKING), claude());
    configure({});
    await run();
    configure(stage);
    expect(continued(await resume({ env: { ...p.env, ...env } }))).toEqual([false, false]);
    expect(sent()[1]).toBe('task');
    expect(p.records).not.toContain('another');
  });

  test('starts afresh if its edits were undone', async () => {
    p.agent('claude', claudeFails(LIMIT, WORKING, { write: { half: 'done' } }), claude());
    const tools = { spare: p.agent('spare', { err: 'Error: 429\n', exit: 1 }) };
    const defaults = { track_changes: true, on_fallback: 'restore' };
    configure({ fallback_tools: ['spare'] }, { tools, defaults });
    p.commitAll();
    await run();
    expect(continued(await resume())).toEqual([false, false, false]);
  });
});

describe('a follow-up', () => {
  const followUp = async (prompt: string, id?: string) =>
    continueRun({ ...(await p.host()), prompt, id });
  const spent = (total_cost_usd: number) => claude({ total_cost_usd });

  test('is all that is sent, however many came before, and needs no key', async () => {
    p.agent('claude', spent(0.1), spent(0.3), spent(0.6));
    configure({}, { defaults: { continue_conversation: false } });
    await run();
    await followUp('SECOND');
    expect(await followUp('THIRD')).toMatchObject({
      stages: [{ continued: true }],
      usage: { cost_usd: 0.3 },
    });
    expect(sent()[2]).toMatch(/^[^\n]*\n\nTHIRD$/);
  });

  test('keeps the conversation from another, and from the run that it follows', async () => {
    p.agent('claude', spent(0.1), spent(0.3), spent(0.2));
    configure({});
    const { run_id: id } = await run();
    await followUp('SECOND', id);

    expect(await followUp('OTHER', id)).toMatchObject({ usage: { cost_usd: 0.2 } });
    expect(sent()[2]).toMatch(/^task[^]*claude answer[^]*OTHER/);
    expect(continued(await resume({ id, from: 's' }))).toEqual([false, false]);
  });
});

test('an answer to a question is all that is sent', async () => {
  p.agent('claude', claude({ result: 'QUESTION: Which one?' }), claude());
  configure({}, { defaults: { briefing: true } });
  await run();
  expect(continued(await resume({ answer: 'The left' }))).toEqual([false, true]);
  expect(sent()[1]).toMatch(/^You asked: Which one\?[^]*The left$/);
});

test('a command that claude leaves running is named when it is cut off', async () => {
  const tasks = [{ task_id: 'b', task_type: 'local_bash', description: 'npm start' }];
  const running = lines({ type: 'system', subtype: 'background_tasks_changed', tasks });
  p.agent('claude', { out: init() + running + claudeResult() });
  configure({});
  expect(await run()).toMatchObject({
    exit_code: 0,
    warnings: [expect.stringContaining('left running were ended: npm start')],
  });
});
