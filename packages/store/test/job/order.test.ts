import fs from 'node:fs';
import { findRunId, listRunIds, markActive } from '@cli-router/store/internal';
import { expect, jest, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';

const EARLY = '2030-01-01T10-00-00';
const LATE = '2030-01-01T11-00-00';

function workOn(id, time) {
  fs.mkdirSync(p.path('runs', id), { recursive: true });
  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.parse(time));
  markActive(p.path('runs', id), p);
  clock.mockRestore();
}

test('a job is the latest even if the clock was set back before it', () => {
  workOn(LATE, '2030-01-01T11:00');
  workOn(EARLY, '2030-01-01T10:00');
  expect([findRunId(p.path('runs'), 'latest'), listRunIds(p.path('runs'))]).toEqual([
    EARLY,
    [EARLY, LATE],
  ]);
});

test('a job that is taken up again is the latest, and keeps its place in the list', () => {
  workOn(EARLY, '2030-01-01T10:00');
  workOn(LATE, '2030-01-01T11:00');
  workOn(EARLY, '2030-01-01T12:00');
  expect([findRunId(p.path('runs'), 'latest'), listRunIds(p.path('runs'))]).toEqual([
    EARLY,
    [LATE, EARLY],
  ]);
});

test('a run of an older release is ordered by its name', () => {
  p.write(`runs/${LATE}/run.yaml`, 'exit_code: 0\n');
  workOn(EARLY, '2030-01-01T10:00');
  expect(findRunId(p.path('runs'), 'latest')).toBe(LATE);
});
