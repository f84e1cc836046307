import { mkdirSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { buildEnvironment, findProgram } from '../../src/internal.js';
import { setUp } from '../harness.js';

describe('buildEnvironment', () => {
  const base = { A: '1', B: '2', C: '3', NONE: undefined };
  const changes = {
    allowlist: ['A', 'B', 'NONE', 'toString'],
    set: { A: 'new', D: '4', E: '5' },
    unset: ['B', 'E'],
  };

  test('inherits, then sets, then unsets', () => {
    const env = buildEnvironment(base, { mode: 'inherit', ...changes });
    expect(env).toStrictEqual({ A: 'new', C: '3', D: '4' });
  });

  test('an allowlist starts from the named variables only', () => {
    const env = buildEnvironment(base, { mode: 'allowlist', ...changes });
    expect(env).toStrictEqual({ A: 'new', D: '4' });
  });
});

describe('findProgram', () => {
  const { folder, file } = setUp();
  for (const name of ['a/tool', 'b', 'c', 'd']) mkdirSync(file(name), { recursive: true });
  writeFileSync(file('b/tool'), '', { mode: 0o644 });
  writeFileSync(file('c/tool'), '', { mode: 0o755 });
  writeFileSync(file('d/tool'), '', { mode: 0o755 });
  const find = (name: string) => findProgram(name, { cwd: folder, env: { PATH: 'a:b:c:d' } });

  test('takes the first executable file on PATH', () => {
    expect(find('tool')).toBe(file('c/tool'));
  });

  test('takes a path as relative to the folder', () => {
    expect(find('d/tool')).toBe(file('d/tool'));
  });

  test.each(['missing', './tool', 'b/tool', ''])('does not find "%s"', (name) => {
    expect(find(name)).toBeUndefined();
  });
});
