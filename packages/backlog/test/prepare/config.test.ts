import { previewBacklog } from '@cli-router/backlog';
import { starterConfig } from '@cli-router/workflow';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { night, run, states } from '../support/night.js';

const PACKAGE = { scripts: { test: 'x', lint: 'y' } };
const OWN_STAGE = (keys) => `workflows: {default: {stages: [{id: coder, ${keys}}]}}`;

async function preview(config, options = {}) {
  p.agents('claude', 'codex');
  p.write('package.json', PACKAGE);
  p.write('package-lock.json', '');
  p.write('TODO.md', '- [ ] One\n');
  if (config !== undefined) p.write('cli-router.yaml', config);
  p.commitAll();
  return previewBacklog({ ...(await p.host()), tasks: { file: 'TODO.md' }, ...options });
}

test.each([
  ['no config', undefined],
  ['an unrelated setting', 'defaults: {on_finish: "true"}'],
  ["the first run's config", starterConfig({ providers: ['claude', 'codex'] })],
])(
  "with %s, a task gets the project's commands and another provider's review",
  async (_, config) => {
    const { setup, checks, tasks } = await preview(config);
    expect(setup).toEqual({ command: 'npm ci', source: 'package-lock.json' });
    expect(checks).toEqual([
      { command: 'npm test', source: 'package.json' },
      { command: 'npm run lint', source: 'package.json' },
    ]);
    expect(tasks[0].routes.map(({ stage_id, tool }) => `${stage_id} ${tool}`)).toEqual([
      'planner claude',
      'coder claude',
      'review codex',
    ]);
  },
);

test.each([
  ['', ['package.json: npm test', 'package.json: npm run lint']],
  ['checks: [{type: changed}]', ['package.json: npm test', 'package.json: npm run lint']],
  ['checks: [make]', ['cli-router.yaml: make']],
  ['checks: []', []],
])('a stage with {%s} is checked by %j', async (keys, expected) => {
  const { checks } = await preview(OWN_STAGE(keys));
  expect(checks.map(({ source, command }) => `${source}: ${command}`)).toEqual(expected);
});

test('--setup outranks the config', async () => {
  const { setup } = await preview('defaults: {worktree_setup: a}', { setup: 'b' });
  expect(setup).toEqual({ command: 'b', source: '--setup' });
});

test('where no config names a CLI, the one that a flag names still falls back', async () => {
  const { tasks } = await preview(undefined, { route: { cli: 'codex' } });
  expect(tasks[0].routes[1]).toMatchObject({ tool: 'codex', fallbacks: [{ tool: 'claude' }] });
});

test('a lint that is red at the start is left out, and one that is green is kept', async () => {
  p.install('make', '#!/bin/sh\ncase $1 in lint) false;; typecheck) ! test -e bad;; esac\n');
  p.write('Makefile', 'test:\nlint:\ntypecheck:\n');
  night(
    [
      ['Good', 'touch good'],
      ['Bad', 'touch bad'],
    ],
    { stage: { checks: undefined } },
  );
  const receipt = await run();
  expect(states(receipt)).toEqual({ good: 'landed', bad: 'failed' });
  expect(receipt.warnings).toContain("'make lint' already fails, so it is left out of the checks");
});
