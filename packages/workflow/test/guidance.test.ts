import fs from 'node:fs';
import { ask, continueRun } from '@cli-router/workflow';
import { describe, expect, test } from '@jest/globals';
import { questionIn } from '../src/checks/answer-lines.js';
import { coder, EDIT } from './coder.js';
import { claudeResult, p, resume, run } from './run.js';

const REVIEWER = {
  role: 'reviewer',
  checks: [{ type: 'verdict' }],
  on_reject: { retry_from: 'coder' },
};
const followUp = async (prompt, options) =>
  continueRun({ ...(await p.host()), prompt, ...options });

describe('what agents are told', () => {
  test('a reviewer gets the change, the checks, the cautions and its own findings, once each', async () => {
    coder({
      acts: [
        { write: { 'app.txt': 'NEW\n', 'a.test.js': 'x', 'PLAN.md': 'THE-PLAN' } },
        { write: { more: 'MORE\n' } },
      ],
      stage: { checks: ['true'] },
      files: { 'a.test.js': '' },
      later: {
        r: [
          [{ out: 'FINDING\nVERDICT: FAIL' }, { out: 'VERDICT: PASS' }],
          { ...REVIEWER, input_template: 'See {diff}' },
        ],
      },
    });
    await run();
    const [first, second] = p.prompts('r');
    for (const text of ['+NEW', 'passed: true', 'changed: a.test.js', 'VERDICT: PASS'])
      expect(first.split(text)).toHaveLength(2);
    expect(first).not.toContain('THE-PLAN');
    expect(second).toMatch(/\+MORE[^]*FINDING/);
  });

  test('the placeholders need neither briefing nor track_changes', async () => {
    coder({
      stage: { checks: ['true'] },
      defaults: { briefing: false, track_changes: false },
      later: { b: [{}, { input_template: '{changed_files}|{check_results}|{diff}' }] },
    });
    await run();
    expect(p.prompts('b')[0]).toMatch(/^app.txt\|- passed: true\|diff --git[^]*\+NEW\n$/);
  });

  test.each([false, true])(
    'a large change is cut, with the rest in reach (worktree: %s)',
    async (worktree) => {
      const sh =
        'grep -h THE-END .cli-router-*/*/shown.patch .cli-router/runs/*/shown.patch 2>/dev/null || true';
      coder({
        acts: [{ write: { big: `${'a line\n'.repeat(50_000)}THE-END\n` } }],
        later: { r: [{ sh }, { role: 'reviewer' }] },
      });
      const receipt = await run({ worktree });
      const [{ cwd }] = p.calls('r');
      expect(p.prompts('r')[0]).toContain(`All of it is in ${cwd}/`);
      expect([receipt.answer, receipt.warnings]).toEqual([expect.stringContaining('+THE-END'), []]);
    },
  );
});

describe('a question', () => {
  const asks = { out: 'I looked.\n\nQUESTION: Which one?' };

  test.each([
    ['Done.\n\n**QUESTION:** A or B?', 'A or B?'],
    ['**QUESTION: A or B?**', 'A or B?'],
    ['## _QUESTION_: A\r\nor B?\r\n', 'A\nor B?'],
    ['I looked.\nQUESTION: A or B?', 'A or B?'],
    ['QUESTION: none.\n\nDone.', undefined],
    ['Done.\n\n> QUESTION: quoted', undefined],
    ['Done.\n\n````\n```\n\nQUESTION: code\n````', undefined],
    ['Done.\n\n`QUESTION:` is the label', undefined],
    ['Done.\n\n    QUESTION: code', undefined],
  ])('in %j is %j', (answer, question) => expect(questionIn(answer)).toBe(question));

  test('pauses before the checks, and goes on in the same round once it is answered', async () => {
    coder({ acts: [asks, EDIT], stage: { checks: ['grep -q NEW app.txt'] } });
    const paused = { exit_code: 75, outcome: 'needs_answer', question: 'Which one?' };
    expect(await run()).toMatchObject(paused);
    expect([await resume(), p.order]).toMatchObject([paused, 'a']);
    const done = await resume({ answer: 'The second' });
    expect([done.outcome, done.question, done.stages[1].round]).toEqual(['verified', null, 1]);
    expect(p.prompts()[1]).toMatch(/Which one\?[^]*The second/);
  });

  test('is put to the caller, and means nothing without briefing', async () => {
    coder({ acts: [asks, EDIT, asks] });
    const onQuestion = async ({ question }) => `Re: ${question}`;
    expect([(await run({ onQuestion })).exit_code, p.prompts()[1]]).toEqual([
      0,
      expect.stringContaining('Re: Which'),
    ]);
    coder({ acts: [asks], defaults: { briefing: false } });
    expect((await run()).exit_code).toBe(0);
  });
});

describe('after a run', () => {
  test('a stage and all after it run again, and a note reaches the next agent alone', async () => {
    coder({ later: { b: [{}, {}], c: [{}, {}] } });
    await run();
    await expect(resume({ from: 'bb' })).rejects.toThrow("no stage 'bb'");
    await expect(resume({ from: 'b', rounds: 1 })).rejects.toThrow('one or the other');
    expect((await resume({ from: 'b', note: 'MIND' })).exit_code).toBe(0);
    expect(p.order).toBe('a b c b c');
    expect(p.prompts().map((prompt) => prompt.includes('MIND'))).toEqual([
      false,
      false,
      false,
      true,
      false,
    ]);
  });

  test('a note that no agent was started to read is not passed over in silence', async () => {
    coder({ stage: { checks: ['test -e mended'] } });
    await run();
    p.write('mended', '');
    expect(await resume({ note: 'MIND' })).toMatchObject({
      exit_code: 0,
      warnings: [expect.stringContaining('your note')],
    });
  });

  test.each([{ answer: 'x' }, { rounds: 2 }])(
    '%j is refused where it has no use',
    async (options) => {
      coder({ acts: [{ exit: 7 }] });
      await run();
      await expect(resume(options)).rejects.toMatchObject({ code: 'usage' });
    },
  );

  test('a follow-up keeps the checks, the review and every earlier request', async () => {
    const acts = [EDIT, { write: { two: '' } }, { exit: 7 }, { write: { three: '' } }];
    coder({ acts, later: { r: [{ out: 'VERDICT: PASS' }, REVIEWER] } });
    const first = await run({ prompt: 'ONE', checks: ['true'] });
    expect(await followUp('TWO')).toMatchObject({
      parent_run_id: first.run_id,
      outcome: 'verified',
    });
    await followUp('THREE');
    expect((await resume()).changes.files).toEqual(['three']);
    for (const name of ['a', 'r']) expect(p.prompts(name).at(-1)).toMatch(/ONE[^]*TWO[^]*THREE/);
  });

  test("a follow-up works on the earlier run's branch", async () => {
    coder({ acts: [EDIT, { sh: 'cat app.txt > copy.txt' }] });
    const { branch } = await run({ worktree: true });
    expect((await followUp('more')).branch).toBe(branch);
    expect([p.git('show', `${branch}:copy.txt`).trim(), p.exists('copy.txt')]).toEqual([
      'NEW',
      false,
    ]);
  });

  test('a follow-up is refused while the work that it is about is not in the tree', async () => {
    coder({ later: { b: [{ write: { made: '' } }, { depends_on: [], checks: ['false'] }] } });
    await run({ jobs: 2 });
    await expect(followUp('more')).rejects.toThrow("'b' was never merged");
  });

  test("a killed stage's answer is not used for work that is done again", async () => {
    p.agent(
      'claude',
      { out: claudeResult({ result: 'VERDICT: PASS' }) },
      { out: claudeResult({ result: 'VERDICT: FAIL' }) },
    );
    p.configure(p.agents('a'), [
      { id: 'coder', tool: 'a' },
      { id: 'review', cli: 'claude', checks: [{ type: 'verdict' }] },
    ]);
    const journal = `${(await run()).run_dir}/journal.jsonl`;
    const lines = fs.readFileSync(journal, 'utf8').split('\n');
    const end = lines.findLastIndex((line) => line.includes('"attempt_ended"'));
    fs.writeFileSync(journal, `${lines.slice(0, end).join('\n')}\n`);
    expect((await resume({ from: 'coder' })).exit_code).toBe(4);
  });

  test('a question to an agent is not the run that a resume means', async () => {
    coder({ acts: [{ exit: 7 }, { out: 'QUESTION: 42' }, EDIT] });
    await run();
    const asked = await ask({ ...(await p.host()), prompt: 'What?', route: { cli: 'a' } });
    expect(asked).toMatchObject({ outcome: 'answered', answer: 'QUESTION: 42', exit_code: 0 });
    expect([(await resume()).exit_code, fs.existsSync(p.path('PLAN.md'))]).toEqual([0, false]);
  });
});
