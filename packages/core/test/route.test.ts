import { parseConfig, resolveRoute } from '@cli-router/core';
import { expect, test } from '@jest/globals';

function resolve({ pin = {}, flag, workflow = {}, role = {} }) {
  const tools = {
    a: { command: 'a', model: 'own', effort: 'low' },
    b: { command: 'b' },
    codex: { command: 'mine' },
  };
  const stages = [{ id: 's', role: 'qa', ...pin }];
  const config = parseConfig(
    JSON.stringify({ tools, roles: { qa: role }, workflows: { w: { ...workflow, stages } } }),
    'c',
  );
  const found = config.workflows.get('w');
  const route = resolveRoute(found.stages[0], {
    config,
    workflow: found,
    flags: flag,
    detect: () => 'gemini',
  });
  return [
    route.source,
    route.tool.kind === 'provider' ? `built-in ${route.tool.name}` : route.tool.name,
    route.model,
    route.effort,
  ];
}

test.each([
  [{ pin: { cli: 'a' }, flag: { cli: 'b' } }, ['pin', 'a', 'own', 'low']],
  [{ flag: { cli: 'b' }, workflow: { cli: 'a' } }, ['flag', 'b', undefined, undefined]],
  [
    { workflow: { cli: 'claude' }, role: { cli: 'a' } },
    ['default', 'built-in claude', undefined, undefined],
  ],
  [{ pin: { cli: 'auto' }, role: { cli: 'codex' } }, ['role', 'codex', undefined, undefined]],
  [{ role: { model: 'm' } }, ['auto', 'built-in gemini', 'm', undefined]],
  [
    { pin: { effort: 'max' }, workflow: { cli: 'a', model: 'wide' } },
    ['default', 'a', 'wide', 'max'],
  ],
  [{ pin: { cli: 'a' }, workflow: { cli: 'b', model: 'for-b' } }, ['pin', 'a', 'own', 'low']],
  [{ pin: { cli: 'a' }, role: { cli: 'a', model: 'for-a' } }, ['pin', 'a', 'for-a', 'low']],
  [
    { pin: { cli: 'a', model: 'pinned' }, flag: { model: 'flag', effort: 'normal' } },
    ['pin', 'a', 'pinned', 'medium'],
  ],
])('%j', (levels, expected) => {
  expect(resolve(levels)).toEqual(expected);
});

test('an unknown --cli is a usage error with a close match', () => {
  expect(() => resolve({ flag: { cli: 'cluade' } })).toThrow(
    "Unknown tool: cluade. Did you mean 'claude'?",
  );
});
