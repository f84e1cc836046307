import { previewRun, readStats } from '@cli-router/workflow/internal';
import { expect, test } from '@jest/globals';
import { opencodeStep } from '../../../../test/support/spenders.js';
import { choiceIn } from '../../src/race/run-race.js';
import { worktrees } from '../fan-out.js';
import { FOREVER, isAlive, LIMIT, p, resume, run, until } from '../run.js';

const writes = (text, more) => ({ write: { f: text }, ...more });

/** The stage `s`, for which all the agents but `judge` and `review` race. */
function race(agents, { after = [], defaults, ...stage } = {}) {
  const tools = Object.fromEntries(
    Object.entries(agents).map(([name, acts]) => [name, p.agent(name, ...[acts].flat())]),
  );
  const entries = Object.keys(agents).filter((name) => !['judge', 'review'].includes(name));
  const stages = [{ id: 's', race: entries, checks: ['grep -q good f'], ...stage }, ...after];
  p.configure(tools, stages, { defaults });
  p.commitAll();
}
const places = ({ stages }) =>
  stages.flatMap(({ tool, race }) => (race ? `${tool}:${race}` : [])).sort();

test('the first to pass is merged, the others are ended, and every diff is kept', async () => {
  race({
    wrong: { write: { f: 'bad', junk: '' } },
    right: writes('good', { until: 'wrong-out', out: 'my answer' }),
    slow: writes('good too', { sh: 'touch "$HOME/slow"', ...FOREVER }),
  });
  const onEvent = ({ event, key }) => {
    if (event === 'stage_finished' && key === 's/wrong')
      void until(() => p.exists('../home/slow')).then(() => p.open('wrong-out'));
  };
  const receipt = await run({ onEvent });
  expect(receipt).toMatchObject({ outcome: 'verified', answer: 'my answer' });
  expect(places(receipt)).toEqual(['right:won', 'slow:stopped', 'wrong:lost']);
  expect([p.read('f'), p.exists('junk'), isAlive(p.calls('slow')[0].pid), worktrees()]).toEqual([
    'good',
    false,
    false,
    0,
  ]);
  expect(
    receipt.stages.map(({ artifacts }) => /\+(.*)\n\\/.exec(p.read(artifacts.diff))[1]).sort(),
  ).toEqual(['bad', 'good', 'good too']);
  const { config, ...place } = await p.host();
  expect(
    readStats(config, place).tools.map(({ wins, races, failures }) => [wins, races, failures]),
  ).toEqual([
    [1, 1, {}],
    [0, 1, {}],
    [0, 1, { check_failed: 1 }],
  ]);
});

test("the smallest wins, but not by doing nothing, and a provider's failure removes one entry", async () => {
  p.write('f', 'good\n');
  race(
    { big: writes('good\n'.repeat(9)), small: writes('good\nmore\n'), idle: {}, down: LIMIT },
    { pick: 'smallest' },
  );
  expect([places(await run()), p.read('f')]).toEqual([
    ['big:lost', 'down:lost', 'idle:lost', 'small:won'],
    'good\nmore\n',
  ]);
});

test('a judge chooses without the names, and its edits go nowhere', async () => {
  const sh = `touch junk; echo "$1" | awk '/^### Change/ { n = $3 } /^.good and neat/ { print "**WINNER: " n "**" }'`;
  race(
    { alpha: writes('good\n'), beta: writes('good and neat\n\n', { out: 'B' }), judge: { sh } },
    { pick: { judge: 'judge' } },
  );
  const receipt = await run();
  expect([places(receipt), receipt.answer, p.exists('junk')]).toEqual([
    ['alpha:lost', 'beta:won'],
    'B',
    false,
  ]);
  expect(p.prompts('judge')[0]).not.toMatch(/alpha|beta/);
});

test('if the judge cannot work, the smallest wins', async () => {
  race({ a: writes('good\n'), b: writes('good\n\n'), judge: LIMIT }, { pick: { judge: 'judge' } });
  expect([(await run()).warnings, p.read('f')]).toEqual([
    [expect.stringContaining('could not work')],
    'good\n',
  ]);
});

test.each([
  ['Change 1 is tidy.\n\nWinner: change 2.', 2],
  ['WINNER: 1\nOn second thought:\nWINNER: 3', 3],
  ['2', 2],
  ['Both 1 and 2 will do.', NaN],
])('the choice in %j is %d', (answer, choice) => {
  expect(choiceIn(answer)).toBe(choice);
});

test('if none passes, each mends its own work in the next round, and a resume may grant one', async () => {
  const checks = ['cat f; grep -q good f'];
  race(
    { a: [writes('A\n'), { sh: 'echo good >> f' }], b: writes('B\n') },
    { checks, pick: 'smallest', on_reject: { max_rounds: 1 } },
  );
  expect([
    (await run()).exit_code,
    p.exists('f'),
    (await resume()).exit_code,
    p.calls().length,
  ]).toEqual([4, false, 4, 2]);
  expect([(await resume({ rounds: 1 })).outcome, p.read('f')]).toEqual(['verified', 'A\ngood\n']);
  expect(p.prompts('b')[1]).toMatch(/rejected[^]*\nB\s*$/);
});

test("after a reviewer's rejection, all start from the winner's work", async () => {
  const review = [{ out: 'Add more.\nVERDICT: FAIL' }, { out: 'VERDICT: PASS' }];
  const after = [
    {
      id: 'r',
      tool: 'review',
      role: 'reviewer',
      checks: [{ type: 'verdict' }],
      on_reject: { retry_from: 's' },
    },
  ];
  race(
    { a: [writes('good\n'), { exit: 1 }], b: [writes('bad\n'), { sh: 'echo more >> f' }], review },
    { after, pick: 'smallest' },
  );
  expect([(await run()).exit_code, p.read('f')]).toEqual([0, 'good\nmore\n']);
  expect(p.prompts('b')[1]).toContain('Add more.');
});

test('a question pauses the run only if nobody passes, and its asker alone goes on', async () => {
  race(
    { a: [{ out: 'QUESTION: Which?' }, writes('good')], b: writes('bad') },
    { defaults: { briefing: true } },
  );
  expect((await run()).question).toBe('Which?');
  expect([(await resume({ answer: 'This.' })).outcome, p.calls('b').length]).toEqual([
    'verified',
    1,
  ]);
});

test('with every provider out, the run says that none could work', async () => {
  race({ a: LIMIT, b: LIMIT });
  expect(await run()).toMatchObject({
    failure_kind: 'usage_limit',
    unavailable: expect.any(Object),
  });
});

test('after a kill, the entries that had finished are not run again', async () => {
  race(
    { done: writes('good\n'), wrong: writes('bad'), slow: [FOREVER, writes('good\n\n')] },
    { pick: 'smallest' },
  );
  const { child, ended } = p.start(['run', 'task']);
  await until(
    () =>
      p.calls('slow').length > 0 &&
      /verification_ended/.test(p.artifact('journal.jsonl')) &&
      /tree_checked/.test(p.artifact('journal.jsonl')),
  );
  child.kill('SIGKILL');
  await ended;
  expect(places(await resume())).toEqual(['done:won', 'slow:lost', 'slow:stopped', 'wrong:lost']);
  expect([p.calls().length, p.read('f'), worktrees()]).toEqual([4, 'good\n', 0]);
});

test('on a branch, the winner is one commit', async () => {
  race({ a: writes('good'), b: writes('bad') });
  const { branch, outcome } = await run({ worktree: true });
  expect([outcome, p.git('log', '--format=%s', `main..${branch}`), p.exists('f')]).toEqual([
    'verified',
    's: task\n',
    false,
  ]);
});

test('--race takes the last edit stage, and is refused without a command check or git', async () => {
  p.configure(p.agents('a', 'b'), [{ id: 's', tool: 'a' }]);
  const options = { race: ['a', 'b', 'a'], checks: ['true'] };
  const { routes } = previewRun({ ...(await p.host()), ...options });
  expect(routes.map(({ race_key }) => race_key)).toEqual(['s/a', 's/b', 's/a-2']);
  await expect(run({ race: ['a', 'b'] })).rejects.toThrow('command check');
  await expect(run({ ...options, race: ['a'] })).rejects.toThrow('two tools');
  await expect(run(options)).rejects.toThrow('A race needs git');
  expect(p.runs()).toEqual([]);
});

test('an entry that the budget ended races on when the budget is raised', async () => {
  p.agent(
    'opencode',
    { out: opencodeStep(3), ...FOREVER },
    writes('good', { out: opencodeStep(1, 'Done') }),
  );
  const stage = { id: 's', race: ['opencode', 'down'], checks: ['grep -q good f'] };
  p.configure({ down: p.agent('down', LIMIT) }, [stage]);
  p.commitAll();
  expect(await run({ budget: 2 })).toMatchObject({ exit_code: 6 });
  expect(await resume({ budget: 9 })).toMatchObject({ exit_code: 0, usage: { cost_usd: 4 } });
});
