import { parseConfig, resolveFallbacks, resolveRoute } from '@cli-router/core/internal';
import { describe, expect, test } from '@jest/globals';

function resolve({ pin = {}, flag, workflow = {}, role = {}, top }) {
  const tools = {
    a: { command: 'a', model: 'own', effort: 'low' },
    b: { command: 'b' },
    codex: { command: 'mine' },
  };
  const stages = [{ id: 's', role: 'qa', ...pin }];
  const config = parseConfig(
    JSON.stringify({
      ...top,
      tools,
      roles: { qa: role },
      workflows: { w: { ...workflow, stages } },
    }),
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
  [{ role: { cli: 'b' }, top: { cli: 'a', model: 'for-a' } }, ['role', 'b', undefined, undefined]],
  [{ role: { effort: 'max' }, top: { cli: 'a', model: 'm' } }, ['config', 'a', 'm', 'max']],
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

describe('fallbacks', () => {
  function fallbacks({ stage, flag, workflow, role, defaults, ...top }) {
    const level = (fallback_tools) => ({ fallback_tools });
    const config = parseConfig(
      JSON.stringify({
        ...top,
        defaults: level(defaults),
        roles: { qa: level(role) },
        workflows: {
          w: { ...level(workflow), stages: [{ id: 's', role: 'qa', ...level(stage) }] },
        },
      }),
      'c',
    );
    const found = config.workflows.get('w');
    const context = { config, workflow: found, fallbackFlag: flag, detect: () => 'claude' };
    const [first] = found.stages;
    return resolveFallbacks(first, resolveRoute(first, context), context).map(({ cli }) => cli);
  }

  test.each([
    [{ stage: ['codex'], flag: ['grok'] }, ['codex']],
    [{ stage: [], flag: ['grok'] }, []],
    [{ flag: [], workflow: ['grok'] }, []],
    [{ workflow: ['grok'], role: ['qwen'] }, ['grok']],
    [{ role: ['qwen'], defaults: ['codex'] }, ['qwen']],
    [{ defaults: ['claude', { tool: 'claude', model: 'm' }, 'auto'] }, ['claude', 'auto']],
    [{ stage: ['claude'] }, ['claude']],
    [{}, ['auto']],
    [{ defaults: [] }, []],
    [{ cli: 'claude' }, []],
  ])('%j', (levels, expected) => {
    expect(fallbacks(levels)).toEqual(expected);
  });
});
