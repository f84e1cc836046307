import { beforeAll, expect, test } from '@jest/globals';
import { mostProcessesAtOnce } from '../src/index.js';
import { bundleEngine, fixture, setUp } from './harness.js';

const { capture, file } = setUp();
beforeAll(() => bundleEngine(file('engine.cjs')));

async function endingsWith64Files(count: string): Promise<string[]> {
  const router = fixture('crowded-router', file('engine.cjs'), count);
  const result = await capture(['/bin/sh', '-c', 'ulimit -n 64; exec "$@"', 'sh', ...router]);
  expect(String(result.stderr)).toBe('');
  return JSON.parse(String(result.stdout));
}

test('past the limit on open files, a process either runs whole or never starts', async () => {
  expect(new Set(await endingsWith64Files('40'))).toEqual(
    new Set(['exited 4', 'out_of_descriptors 0']),
  );
});

test('as many as are said to fit do run', async () => {
  const endings = await endingsWith64Files('fitting');
  expect(endings.length).toBeGreaterThan(1);
  expect(new Set(endings)).toEqual(new Set(['exited 4']));
});

test('with room to spare, all that are wanted fit', () => {
  expect([1, 8].map(mostProcessesAtOnce)).toEqual([1, 8]);
});
