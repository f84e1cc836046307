import { Readable } from 'node:stream';
import { Graph, loadPlan, parseConfig } from '@cli-router/core/internal';
import { describe, expect, test } from '@jest/globals';

const load = (text) =>
  loadPlan({
    from: Readable.from([Buffer.from(text)]),
    config: parseConfig('', 'c'),
    cwd: '/',
    env: {},
  });
const edges = (workflow, selection = {}) =>
  new Graph(workflow, { command: 'run', ...selection }).nodes.map(
    ({ key, after }) => `${key}<${after}`,
  );

const PLAN = `
name: Shop
description: Sell things.
constraints: [No new dependencies]
context_files: [docs/design.md]
budget: $10
stages:
  - name: Set Up!
    steps:
      - {title: Red, role: qa, description: "Keep {user_prompt} as it is", files: [a.test.js], scope: small}
      - {goal: Green, completion_signals: [{type: file_contains, value: "a.js :: x :: y"}], checks: [make]}
  - name: sides
    parallel: true
    steps: [{title: Left}, {title: Right}]
  - name: review
    depends_on: [Set Up!, sides]
    steps:
      - {title: Review, role: reviewer, checks: [{type: verdict}], on_reject: {retry_from: Set Up!}}
`;

describe('a plan', () => {
  test('runs its steps in order unless their stage is parallel', async () => {
    expect(edges(await load(PLAN))).toEqual([
      'set-up-1<',
      'set-up-2<set-up-1',
      'sides-1<set-up-2',
      'sides-2<set-up-2',
      'review-1<set-up-2,sides-1,sides-2',
    ]);
  });

  test('briefs each step and keeps its settings', async () => {
    const { stages, budget, warnings } = await load(PLAN);
    for (const text of [
      'Shop',
      'Sell things.',
      'No new dependencies',
      'docs/design.md',
      'qa',
      'Red',
      'Keep {user_prompt} as',
      'a.test.js',
    ]) {
      expect(stages[0].briefing).toContain(text);
    }
    expect(stages[1].checks).toEqual([
      { type: 'file_contains', path: 'a.js', text: 'x :: y' },
      { type: 'command', command: 'make', timeoutSeconds: 600 },
    ]);
    expect(stages[4]).toMatchObject({
      access: 'read-only',
      onReject: { retryFrom: 'set-up-1', maxRounds: 3 },
    });
    expect([budget, warnings]).toEqual([10, []]);
  });

  test('is selected from by stage name or step id', async () => {
    expect(edges(await load(PLAN), { stages: ['set-up-1', 'sides'] })).toEqual([
      'set-up-1<',
      'sides-1<set-up-1',
      'sides-2<set-up-1',
    ]);
  });

  test('has every problem listed with its line', async () => {
    const error = await load(`repos: [x]
stages:
  - name: one
    depends_on: [two]
    steps:
      - {role: qa}
      - {title: t, cli: gost, checks: [{type: llm_judge}]}
  - name: two
    depends_on: [one, tree]
    steps: [{title: t, sandbox: docker}]
`).catch((thrown) => thrown);
    expect(error.message.split('\n')).toEqual(
      [
        /^stdin:1: repos: 'repos' is not supported/,
        /^stdin:4: .*dependency cycle/,
        /^stdin:6: .*needs 'title'/,
        /^stdin:7: .*found 'llm_judge'/,
        /^stdin:7: .*unknown tool 'gost'/,
        /^stdin:9: .*unknown stage 'tree'/,
        /^stdin:10: .*'sandbox' is not supported/,
      ].map((line) => expect.stringMatching(line)),
    );
  });

  test.each([
    ['', "needs 'stages'"],
    ['stages: []', 'at least one entry'],
    ['stages: [{name: a}]', "needs 'steps'"],
    [
      'stages: [{name: a b, steps: [{title: t}]}, {name: A-B, steps: [{title: t}]}]',
      "'a-b-1' is used twice",
    ],
  ])('%j is refused', async (text, message) => {
    await expect(load(text)).rejects.toThrow(message);
  });
});

describe('a workflow', () => {
  const workflow = parseConfig(
    'workflows: {w: {stages: [{id: notes}, {id: planner}, {id: off, enabled: no}, {id: coder}, {id: side, depends_on: [planner]}]}}',
    'c',
  ).workflows.get('w');

  test.each([
    [{}, ['notes<', 'planner<notes', 'coder<planner', 'side<planner']],
    [{ command: 'plan' }, ['planner<']],
    [{ command: 'implement' }, ['coder<', 'side<']],
    [{ stages: ['notes', 'off'] }, ['notes<', 'off<notes']],
    [{ stages: ['side', 'planner'] }, ['side<', 'planner<side']],
    [{ stages: ['coder', 'coder'] }, ['coder<', 'coder#2<coder']],
  ])('selected by %j', (selection, expected) => {
    expect(edges(workflow, selection)).toEqual(expected);
  });

  test('knows which stages can overlap', () => {
    const graph = new Graph(workflow, { command: 'run' });
    expect(graph.nodes.filter((node) => graph.canOverlap(node)).map(({ key }) => key)).toEqual([
      'coder',
      'side',
    ]);
  });
});
