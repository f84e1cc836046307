import { expect, test } from '@jest/globals';
import { p } from '../../../test/support/project.js';
import { RememberedQuotas } from '../src/index.js';

const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString();

test('a window that the news leaves out stays, for every router to see', () => {
  const week = { minutes: 10_080, used: 0.4, resets_at: inHours(50) };
  const hours = { minutes: 300, used: 0.1, resets_at: inHours(2) };
  new RememberedQuotas(p).remember('a1', 'claude', [week, hours]);
  new RememberedQuotas(p).remember('a1', 'claude', [{ ...hours, used: 0.2 }]);
  expect(new RememberedQuotas(p).windowsOf('a1')).toEqual([{ ...hours, used: 0.2 }, week]);
  expect(new RememberedQuotas(p).windowsOf('a2')).toEqual([]);
});

test('a window that has reset is unknown', () => {
  const quotas = new RememberedQuotas(p);
  quotas.remember('a1', 'claude', [{ minutes: 300, used: 1, resets_at: inHours(-1) }]);
  expect(quotas.list()).toEqual([]);
});

test('what cannot be read is unknown', () => {
  p.write(`${p.env.HOME}/.cli-router/quota/a1.json`, '{"windows": 5}');
  p.write(`${p.env.HOME}/.cli-router/quota/a2.json/file`, '');
  expect(new RememberedQuotas(p).list()).toEqual([]);
});
