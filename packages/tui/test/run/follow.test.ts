import { expect, test } from '@jest/globals';
import { start } from '../support/in-process.js';
import { isAlive, Project } from '../support/project.js';
import { KEY, paste } from '../support/user.js';

const LIMITED = `console.error('Error: usage limit reached'); process.exitCode = 1;`;
const NOISY = `console.log(['<thinking>', 'private', '</thinking>', 'diff --git a/x.ts b/x.ts', '@@ -1 +1 @@', '-old', '+new', 'All \\x1b]0;title\\x07done'].join('\\n'));`;

function oneStage(script?: string, stage: object = {}, rest: object = {}) {
  const project = new Project();
  return project.configure(
    { a: project.agent('a', script) },
    [{ id: 'work', tool: 'a', ...stage }],
    rest,
  );
}

test('a paste is one prompt, and runs nothing by itself', async () => {
  const project = oneStage();
  const user = await start(project).opens('Prompt');
  await user.press(KEY.enter).sees('Type a request first');
  await user
    .press('q b ', paste('one\r\ntwo\x03\r'), 'three\x1b\rfour')
    .sees(/│ q b one\n │ two\n │ three\n │ four/);
  expect(project.calls).toEqual([]);
  await user.press(KEY.enter).sees('Run succeeded');
  expect(project.calls[0].args).toEqual(['q b one\ntwo\nthree\nfour']);
});

test('a run that is refused keeps the prompt', async () => {
  const user = await start(new Project().configure({}, [{ id: 'work', cli: 'codex' }])).runs(
    'my request',
  );
  await user.sees(/› Prompt[^]*my request[^]*not installed/);
});

test('the panel shows each stage and a fallback with its reason; the summary has the cost and folder', async () => {
  const project = new Project();
  const say = {
    type: 'assistant',
    message: { content: [{ type: 'text', text: 'Reading the code' }] },
  };
  const result = {
    type: 'result',
    subtype: 'success',
    result: 'The plan',
    total_cost_usd: 0.25,
    usage: { input_tokens: 12, output_tokens: 34 },
  };
  project.agent(
    'claude',
    `console.log('${JSON.stringify(say)}'); await gate('go'); console.log('${JSON.stringify(result)}');`,
  );
  project.configure({ a: project.agent('a', LIMITED), b: project.agent('b') }, [
    { id: 'plan', tool: 'a', fallback_tools: ['claude'] },
    { id: 'code', tool: 'b' },
  ]);
  const user = await start(project).runs('go');
  await user.sees(
    /Running workflow[^]*running +plan +claude +\S+s +Reading the code\n.*pending +code +b/,
  );
  expect(user.screen).toMatch(
    /falling back from a to claude \(usage_limit: .*usage\slimit\sreached/,
  );
  project.open('go');
  await user.sees(
    /Run succeeded.*12 tokens in, 34 tokens out, \$0.25\n \.cli-router\/runs\/[^]*b answer/,
  );
  expect(await user.press('q').exit).toBe(0);
  await user.sees(/^Unverified: [^]*\nRun succeeded after .*: \.cli-router\/runs\//);
});

test('thinking and diffs collapse to a line each', async () => {
  const project = oneStage(`${NOISY} await gate('go');`);
  const user = await start(project).runs('go');
  await user.sees(/work │ thinking…\n work │ diff of x.ts…\n work │ All done/);
  project.open('go');
  await user.sees(/The answer of work\n thinking…\n diff of x.ts…\n All done/);
  expect(user.raw).not.toMatch(/private|\+new|title/);
});

test('with tui_verbosity: full they are shown as they were printed', async () => {
  const user = await start(oneStage(NOISY, {}, { defaults: { tui_verbosity: 'full' } })).runs('go');
  await user.sees(/Run succeeded[^]*private[^]*-old[^]*\+new/);
  expect(user.raw).not.toContain('title');
});

test('keys work under 100,000 lines, of which only the end is kept', async () => {
  const flood = `for (let n = 1; n <= 100000; n++) process.stdout.write('line ' + n + '\\n'); await gate('go');`;
  const project = oneStage(flood, {}, { defaults: { tui_verbosity: 'full' } });
  const user = await start(project).runs('go');
  await user.sees('work │ line');
  await user.press('?').sees('› Keys');
  await user.press('?').sees('work │ line 100000');
  project.open('go');
  await user.sees(/The last 1000 lines of output\n work │ line 99001/);
});

test('checks and rounds are shown', async () => {
  const project = oneStage(
    `if (process.argv[2] === 'go') console.log('FAIL'); else { await gate('go'); console.log('PASS'); }`,
    { checks: [{ type: 'verdict' }], on_reject: { max_rounds: 2 } },
  );
  const user = await start(project).runs('go');
  await user.sees(/running +work +a +round 2[^]*work: check failed/);
  project.open('go');
  await user.sees(/Run succeeded[^]*work: check passed/);
});

test('a wait for a limit counts down', async () => {
  const script = LIMITED.replace('reached', 'reached. Try again in 20 minutes.');
  const user = await start(oneStage(script, {}, { defaults: { wait_for_reset: '1h' } })).runs('go');
  await user.sees(/waiting +work .*limit resets in (19|20)m/);
});

test('among 40 stages, the one at work stays on view', async () => {
  const project = new Project();
  const stages = Array.from({ length: 40 }, (_, n) => ({
    id: `s${n + 1}`,
    tool: 'a',
    depends_on: n === 39 ? [] : ['s40'],
  }));
  project.configure({ a: project.agent('a', `await gate('never')`) }, stages);
  const user = await start(project).runs('go');
  await user.sees(/running +s40 [^]*and \d+ pending/);
});

test('Esc twice stops the run, and r resumes it', async () => {
  const project = oneStage(`console.log('started'); await gate('go');`);
  const user = await start(project).runs('go');
  await user.sees('work │ started');
  await user.escapeTo('Press Esc again');
  await user.escapeTo('Run interrupted');
  expect(isAlive(project.calls[0].pid)).toBe(false);
  project.open('go');
  await user.press('r').sees('Run succeeded');
});

function gated() {
  const project = new Project();
  return project.configure(
    { a: project.agent('a', `console.log('1. Do it')`), b: project.agent('b') },
    [
      { id: 'planner', tool: 'a', output_file: 'PLAN.md' },
      { id: 'coder', tool: 'b', approve: true },
    ],
  );
}

test('an approval shows the plan; n pauses, and Runs resumes', async () => {
  const project = gated();
  const user = await start(project).runs('go');
  await user.sees(/Go on to coder[^]*1\. Do it/);
  await user.press(KEY.enter, 'q', 'n').sees('Run paused');
  await user.press('b').opens('Runs');
  await user.press('r').sees('Go on to coder');
  await user.press('y').sees('Run succeeded');
  expect(project.calls.map(({ name }) => name)).toEqual(['a', 'b']);
});

test('Ctrl+C at an approval exits, and says how to resume', async () => {
  const user = await start(gated()).runs('go');
  await user.sees('Go on to coder');
  expect(await user.press(KEY.ctrlC).exit).toBe(130);
  await user.sees('To go on from here: cli-router resume 2');
});
