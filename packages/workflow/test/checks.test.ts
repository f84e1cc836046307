import { describe, expect, test } from '@jest/globals';
import { lastVerdict } from '../src/checks/verdict.js';
import { attempts, p, run } from './run.js';

const PASS = { out: 'VERDICT: PASS' };
const rejecting = (reason) => ({ out: `${reason}\nVERDICT: FAIL` });
const review = (id, tool, on_reject, rest) => ({
  id,
  tool,
  role: 'reviewer',
  checks: [{ type: 'verdict' }],
  on_reject,
  ...rest,
});

test.each([
  ['test -f src/app.js', true],
  [{ type: 'test_passes', value: 'exit 3' }, false],
  [{ type: 'command', run: 'sleep 99', timeout_seconds: 0.1 }, false],
  [{ type: 'path_exists', path: 'src' }, true],
  [{ type: 'path_exists', value: 'lib' }, false],
  [{ type: 'glob_exists', value: '**/*.js' }, true],
  [{ type: 'glob_exists', value: '**/*.stdout' }, false],
  [{ type: 'file_contains', path: 'src/app.js', contains: 'one\ntwo' }, true],
  [{ type: 'file_contains', value: 'gone.js :: one' }, false],
  [{ type: 'verdict', pass: ['ship it'] }, true],
])('the check %j passes: %s', async (check, passes) => {
  const a = p.agent('a', { write: { 'src/app.js': 'one\r\ntwo' }, out: 'Ship it!' });
  p.configure({ a, ...p.agents('b') }, [
    { id: 's', tool: 'a', checks: [check], fallback_tools: ['b'] },
  ]);
  const receipt = await run();
  expect([receipt.exit_code, attempts(receipt)]).toEqual(
    passes ? [0, ['s:a:ok']] : [4, ['s:a:check_failed']],
  );
});

test('no prompt reaches the shell of a check', async () => {
  p.oneStage({ stage: { checks: ['echo {user_prompt}'] } });
  await run({ prompt: '; touch oops' });
  expect([p.artifact('s.check-1.log'), p.exists('oops')]).toEqual(['{user_prompt}\n', false]);
});

test.each([
  ['Fine.\r\nverdict: pass\r\nThanks', 'PASS'],
  ['## **Verdict**: `PASS_WITH_WARNINGS`', 'PASS_WITH_WARNINGS'],
  ['__Pass with warnings.__', 'PASS_WITH_WARNINGS'],
  ['VERDICT: PASS\nOn second thoughts:\n*FAIL*', 'FAIL'],
  ['VERDICT: PASS\nVERDICT: FAIL, no tests', 'FAIL_NO_TESTS'],
  ['VERDICT: PASS was the hope', 'PASS_WAS_THE_HOPE'],
  ['This does not PASS review.', undefined],
  ['PASS?', undefined],
  ['VERDICT: FAIL\nOnce mended, I would say:\n```\nVERDICT: PASS\n```', 'FAIL'],
  ['VERDICT: FAIL\n> VERDICT: PASS', 'FAIL'],
  ['```\nVERDICT: PASS\n```', 'PASS'],
  ['Tests:\nPASS\n\n3. Overall verdict: FAIL', 'FAIL'],
  ['PASS\n❌ **Verdict:** ⚠️ FAIL', 'FAIL'],
  ['VERDICT: PASS - no issues', 'PASS'],
  ['VERDICT: PASS (with warnings)', 'PASS_WITH_WARNINGS'],
  ['VERDICT: PASS (or FAIL)', 'PASS_OR_FAIL'],
  ['VERDICT: FAIL\n```python\ndef todo():\n    pass\n```', 'FAIL'],
  ['VERDICT: FAIL\nIt only says:\n\n    pass\n', 'FAIL'],
  ['VERDICT: FAIL\n\ngo test says:\n\nPASS\nok  api', 'FAIL'],
  ['### Tests\nPASS\n\n### Verdict\n\nREVISE\n\nSee above.', 'REVISE'],
  ['**Verdict:**\n**PASS**', 'PASS'],
  ['### Security\nFAIL\n### Style\nPASS', 'FAIL'],
  ['Before the fix:\nFAIL\n\nMy verdict is PASS', 'PASS'],
  ['VERDICT: FAIL\n````\n```\nVERDICT: PASS\n```\n````', 'FAIL'],
  ['> **Verdict: FAIL**\n\ngo test says:\n\nPASS', 'FAIL'],
  ['### Tests\nPASS\n\nCode review verdict (round 2): FAIL', 'FAIL'],
  ['| Verdict | Rejected |\n\nPASS', 'REJECTED'],
  ['Earlier verdict: FAIL\n\nVERDICT: PASS', 'PASS'],
])('the verdict of %j', (answer, verdict) => {
  expect(lastVerdict(answer, ['PASS'])).toBe(verdict);
});

describe('a fix loop', () => {
  test('feeds the output back, escalates, and keeps every round', async () => {
    const a = {
      ...p.agent('a', { out: '1' }, { out: '2' }, { out: '3' }, { out: '4', write: { fixed: '' } }),
      command: 'a {model} {prompt}',
      model: 'small',
    };
    const on_reject = { max_rounds: 5, escalate: [{ model: 'medium' }, { model: 'large' }] };
    p.configure({ a }, [
      { id: 's', tool: 'a', checks: ['test -f fixed || { echo $((6*7)); false; }'], on_reject },
    ]);
    const { stages, exit_code } = await run();
    expect(p.calls().map(({ args }) => args[0])).toEqual(['small', 'medium', 'large', 'large']);
    expect(p.prompts().map((prompt) => prompt.includes('42'))).toEqual([false, true, true, true]);
    expect([
      exit_code,
      stages.map(({ round, artifacts }) => `${round}=${p.read(artifacts.stdout)}`),
    ]).toEqual([0, ['1=1', '2=2', '3=3', '4=4']]);
  });

  test('goes back only to retry_from, and ends at max_rounds', async () => {
    const tools = { ...p.agents('p', 'c', 'z'), r: p.agent('r', rejecting('No tests.')) };
    p.configure(tools, [
      { id: 'planner', tool: 'p' },
      { id: 'coder', tool: 'c', input_template: '<{feedback}>' },
      review('review', 'r', { retry_from: 'coder', max_rounds: 2 }),
      { id: 'summary', tool: 'z' },
    ]);
    expect([(await run()).exit_code, p.order]).toEqual([4, 'p c r c r']);
    expect(p.prompts('c')).toEqual(['<>', '<No tests.\nVERDICT: FAIL>']);
  });

  test('leaves the pinned model behind when it escalates to another CLI', async () => {
    const tool = (name, ...acts) => ({
      ...p.agent(name, ...acts),
      command: `${name} {model}`,
      model: `${name}-own`,
    });
    p.configure({ a: tool('a', rejecting('')), b: tool('b', PASS) }, [
      review('s', 'a', { escalate: [{ cli: 'b' }] }, { model: 'for-a' }),
    ]);
    await run();
    expect(p.prompts()).toEqual(['for-a', 'b-own']);
  });

  test('asks a reviewer who passed again, once another has had the work redone', async () => {
    const tools = { ...p.agents('c'), x: p.agent('x', PASS), y: p.agent('y', rejecting(''), PASS) };
    const reviews = ['x', 'y'].map((id) =>
      review(id, id, { retry_from: 'coder' }, { depends_on: ['coder'] }),
    );
    p.configure(tools, [{ id: 'coder', tool: 'c' }, ...reviews]);
    expect([(await run({ jobs: 1 })).exit_code, p.order]).toEqual([0, 'c x y c x y']);
  });

  test('answers reviewers that run side by side in one round', async () => {
    const tools = {
      ...p.agents('c'),
      x: p.agent('x', rejecting('Too slow.'), PASS),
      y: p.agent('y', rejecting('Too ugly.'), PASS),
    };
    const reviews = ['x', 'y'].map((id) =>
      review(id, id, { retry_from: 'coder' }, { depends_on: ['coder'] }),
    );
    p.configure(tools, [{ id: 'coder', tool: 'c' }, ...reviews]);
    p.commitAll();
    expect((await run()).exit_code).toBe(0);
    expect(p.prompts('c')).toEqual(['task', expect.stringMatching(/Too slow[^]*Too ugly/)]);
  });
});
