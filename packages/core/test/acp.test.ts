import { expect, test } from '@jest/globals';
import { parse } from './configs.js';

test.each(['[my agent, --acp]', `"'my agent' --acp"`])(
  'acp: %s is a program and its arguments',
  (acp) => {
    const config = parse(`tools: {a: {acp: ${acp}, extra_args: [-v], model: m, effort: auto}}`);
    expect(config.warnings).toEqual([]);
    expect(config.tools.get('a')).toMatchObject({
      provider: 'acp',
      executable: 'my agent',
      extraArgs: ['--acp', '-v'],
      model: 'm',
      effort: undefined,
    });
  },
);

test.each([
  ['{acp: [a], command: [b]}', "tools.a.acp: cannot stand beside 'command'"],
  ['{acp: []}', 'tools.a.acp'],
  ["{acp: ['']}", 'tools.a.acp: names no program'],
  ['{provider: acp}', "needs a 'command', an 'acp', or a 'provider'"],
])('%s is refused', (tool, problem) => {
  expect(() => parse(`tools: {a: ${tool}}`)).toThrow(problem);
});

test('keys that mean nothing beside it are pointed out', () => {
  expect(parse('tools: {a: {acp: [a], stdin: prompt}}').warnings).toEqual([
    expect.stringContaining("tools.a.stdin: has no effect beside 'acp'"),
  ]);
});

test("a tool that has a provider's name keeps its own command", () => {
  expect(parse('tools: {goose: {command: [goose, up]}}').tools.get('goose').kind).toBe('command');
});
