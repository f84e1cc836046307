import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { nextStep, unfinishedTasks } from '../src/queue/next-step.js';
import { applyEntry } from '../src/state/fold.js';
import { emptyState } from '../src/state/state.js';
import { standingsOf } from '../src/state/task-states.js';

const SEED = { seed: 13, numRuns: 300 };
const time = '2030-01-01T00:00:00.000Z';

/** Tasks in any order, each with what its run will come to. Only lower numbers are depended on. */
const anyTasks = fc
  .array(
    fc.record({
      status: fc.constantFrom('open', 'open', 'open', 'open', 'done', 'skipped', 'optional'),
      fate: fc.constantFrom('landed', 'landed', 'landed', 'failed', 'no_change', 'needs_answer'),
      needs: fc.array(fc.nat(), { maxLength: 2 }),
      place: fc.nat(),
    }),
    { maxLength: 20 },
  )
  .map((tasks) =>
    tasks
      .map(({ needs, ...task }, n) => ({
        ...task,
        id: `t${n}`,
        depends_on: n ? needs.map((need) => `t${need % n}`) : [],
      }))
      .sort((a, b) => a.place - b.place),
  );
const anyLimits = fc.record({
  jobs: fc.integer({ min: 1, max: 4 }),
  max_failures: fc.constant(1000),
});
const anyChoices = fc.infiniteStream(fc.nat());

/** Plays a backlog to its end. `choose` picks which running task ends, and when the router is killed. */
function play(tasks, limits, choices, { kills = 0 } = {}) {
  const [state, entries, ended] = [emptyState(), [], []];
  const record = (fact) => (entries.push({ ...fact, time }), applyEntry(state, entries.at(-1)));
  const byId = new Map(tasks.map((task) => [task.id, task]));
  record({ type: 'backlog_started', pid: 1, limits });
  record({ type: 'tasks_read', changed: tasks, order: [...byId.keys()] });
  record({ type: 'branch_started', branch: 'b', base: 'base' });
  for (let running = []; ;) {
    const step = nextStep(state, state.session, { now: 0, spent: ended.length });
    if (step.type === 'stop') return { state, entries, ended, running, reason: step.reason };
    if (step.type === 'start') {
      const unmet = byId
        .get(step.task)
        .depends_on.filter((id) => byId.get(id).status === 'open' && !state.landed.includes(id));
      expect([unmet, running.length < limits.jobs]).toEqual([[], true]);
      running.push(step.task);
      record({ type: 'task_started', task: step.task, base: 'base', worktree: 'w' });
    } else if (kills > 0 && choices.next().value % 3 === 0) {
      [kills, running] = [kills - 1, []];
      record({ type: 'backlog_started', pid: 1, limits });
    } else {
      const [task] = running.splice(choices.next().value % running.length, 1);
      const { fate } = byId.get(task);
      ended.push(task);
      record({
        type: 'task_ended',
        task,
        state: fate,
        commit: fate === 'landed' ? task : undefined,
      });
    }
  }
}

function expectedState(task, tasks) {
  if (task.status !== 'open') return task.status === 'done' ? 'done' : 'skipped';
  const needs = tasks.filter(({ id, status }) => task.depends_on.includes(id) && status === 'open');
  return needs.every((need) => expectedState(need, tasks) === 'landed') ? task.fate : 'blocked';
}

const statesOf = (state) => [...standingsOf(state).values()].map((task) => task.state);

test('whatever the order and the kills, every task that can run ends once, after its dependencies', () => {
  fc.assert(
    fc.property(anyTasks, anyLimits, anyChoices, (tasks, limits, choices) => {
      const { state, entries, ended, running, reason } = play(tasks, limits, choices, { kills: 3 });
      expect([reason, running]).toEqual(['finished', []]);
      expect(statesOf(state)).toEqual(tasks.map((task) => expectedState(task, tasks)));
      expect(new Set(ended).size).toBe(ended.length);
      expect(
        statesOf(JSON.parse(JSON.stringify(entries)).reduce(applyEntry, emptyState())),
      ).toEqual(statesOf(state));
    }),
    SEED,
  );
});

test('no more start than the limit, and those left out are not counted as unfinished', () => {
  fc.assert(
    fc.property(
      anyTasks,
      anyLimits,
      anyChoices,
      fc.integer({ min: 1, max: 5 }),
      (tasks, limits, choices, limit) => {
        const { state, ended, reason } = play(tasks, { ...limits, limit }, choices);
        expect(reason).toBe(ended.length === limit ? 'limit' : 'finished');
        expect(ended.length).toBeLessThanOrEqual(limit);
        if (reason === 'limit')
          expect(ended).toEqual(
            expect.arrayContaining(unfinishedTasks(state).map(({ record }) => record.head.id)),
          );
      },
    ),
    SEED,
  );
});

const simple = (...fates) =>
  fates.map((fate, n) => ({ id: `t${n}`, status: 'open', depends_on: [], fate }));
const first = { next: () => ({ value: 0 }) };

test.each([
  [
    { max_failures: 2 },
    ['failed', 'landed', 'failed', 'needs_answer', 'no_change', 'landed'],
    5,
    'failures',
  ],
  [{ max_failures: 2 }, ['failed', 'failed'], 2, 'finished'],
  [{ budget: 2 }, ['landed', 'landed', 'landed'], 2, 'budget'],
  [{ budget: 2 }, ['landed', 'landed'], 2, 'finished'],
  [{ until: new Date(0).toISOString() }, ['landed'], 0, 'until'],
  [{ only: ['t1'] }, ['landed', 'landed'], 1, 'finished'],
])('with %j, %j ends after %i tasks: %s', (limits, fates, count, reason) => {
  const played = play(simple(...fates), { jobs: 1, max_failures: 3, ...limits }, first);
  expect([played.ended.length, played.reason]).toEqual([count, reason]);
});

test('an optional task runs when it is named, and a dependency that is left out blocks', () => {
  const [a, b, c] = simple('landed', 'landed', 'landed');
  const tasks = [a, { ...b, status: 'optional' }, { ...c, depends_on: ['t0'] }];
  const { state } = play(tasks, { jobs: 1, max_failures: 3, only: ['t1', 't2'] }, first);
  expect(statesOf(state)).toEqual(['skipped', 'landed', 'blocked']);
});
