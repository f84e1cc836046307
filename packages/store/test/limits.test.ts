import fs from 'node:fs';
import { RememberedLimits } from '@cli-router/store';
import { expect, test } from '@jest/globals';
import { p } from '../../../test/support/project.js';

const key = { program: 'claude', model: null, environment: {} };

test('an entry with no cause, as 0.3.3 wrote it, is a usage limit', () => {
  const limits = new RememberedLimits(p);
  const old = { tool: 'a', program: 'claude', model: null, resets_at: '2999-01-01T00:00:00+00:00' };
  limits.remember(key, 'a', old.resets_at);
  const dir = '../home/.cli-router/limits';
  const [name] = fs.readdirSync(p.path(dir));
  p.write(`${dir}/${name}`, `${JSON.stringify({ format_version: 1, ...old })}\n`);
  expect(limits.find(key)).toMatchObject({ ...old, cause: 'usage_limit' });
});

test('a cool-down that has ended holds nobody back, but its count is kept', () => {
  const limits = new RememberedLimits(p);
  limits.remember(key, 'a', '2001-01-01T00:00:00+00:00', { cause: 'timeout', failures: 3 });
  expect([limits.find(key), limits.list()]).toEqual([undefined, []]);
  expect(limits.latest(key)).toMatchObject({ cause: 'timeout', failures: 3 });
});
