// One night and its morning.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import * as evidence from './evidence.mjs';
import { fillDisk, kill, someMoment } from './faults.mjs';

const BACKLOG = [
  'backlog',
  'TODO.md',
  '--jobs',
  '3',
  '--max-failures',
  '1000',
  '--json',
  '--quiet',
];
const MOST_RETRIES = 6;

/** Adds to `counts` as it goes, and throws at the first breach. */
export async function runNight({ box, state, tasks }, faults, counts) {
  const before = evidence.checkoutOf(box);
  let receipt = await untilFinished(box, [], faults, counts);
  // A user answers, and tries again what failed. What can never land fails again each time.
  for (let round = 0; round < MOST_RETRIES; round++) {
    const isOwed = ({ id, kind, doable }) =>
      doable !== false &&
      !tasks.some(
        (other) =>
          (doable ? other.id === id : other.kind === kind) &&
          stateOf(receipt, other.id) === 'landed',
      );
    const owed = tasks.filter(isOwed).map(({ id }) => id);
    if (owed.length === 0) break;
    for (const { id } of receipt.tasks.filter((task) => task.state === 'needs_answer'))
      await succeed(box, ['answer', id, `Colour ${id.slice(4)}`]);
    receipt = await untilFinished(box, ['--retry', '--only', owed.join()], faults, counts);
  }
  receipt = await untilFinished(box, [], { ...faults, calm: true }, counts);

  const landed = evidence.assertLandedOnce(box, tasks, receipt);
  evidence.assertCommitsPass(box, receipt);
  evidence.assertNothingAskedTwice(box, state);
  evidence.assertNothingLeft(box, state, receipt);
  assert.deepEqual(evidence.checkoutOf(box), before, 'The checkout has changed');
  await mergeUnderFire(box, landed, receipt, faults.random, counts);
  evidence.assertNothingLeft(box, state, receipt);
  counts.landed += landed.length;
}

/** Starts the backlog again after each fault, with no pause, until it has nothing left to start. */
async function untilFinished(box, flags, { random, disk, entries, calm }, counts) {
  const from = evidence.backlogJournal(box).length;
  for (let stalls = 0; stalls < 3;) {
    // With --retry at every start, a task that always fails would never be at rest.
    const hasRetried = evidence.backlogJournal(box).includes('"type":"task_retried"', from);
    const router = box.start([
      ...BACKLOG,
      ...flags.filter((flag) => flag !== '--retry' || !hasRetried),
    ]);
    const fault = calm
      ? 'none'
      : random.pick([...Array(12).fill('kill'), 'interrupt', disk ? 'disk' : 'kill']);
    if (!calm) await someMoment(box, router, { random, entries });
    if (fault === 'disk') await fillDisk(disk, router, random).then(() => counts.fullDisks++);
    if (fault === 'disk') await someMoment(box, router, { random, entries });
    if (fault !== 'none' && (await kill(router, fault === 'interrupt' ? 'SIGTERM' : 'SIGKILL'))) {
      if (fault !== 'interrupt') counts.kills++;
      continue;
    }
    const { stdout, stderr } = await router.ended;
    const receipt = JSON.parse(stdout || '{}');
    if (receipt.stop_reason === 'finished') return receipt;
    assert.doesNotMatch(`${receipt.error}${stderr}`, /Unexpected error|\n\s+at /);
    stalls = fault === 'disk' || receipt.stop_reason === 'interrupted' ? 0 : stalls + 1;
    assert.ok(stalls < 3, `The backlog cannot go on: ${receipt.error}`);
  }
}

/** Merges a few tasks at a time, and kills each merge once before it may finish. */
async function mergeUnderFire(box, landed, { branch }, random, counts) {
  const todo = box.read('TODO.md');
  let milliseconds = 500;
  for (let at = 0; at < landed.length; at += 10) {
    const args = ['merge', '--only', landed.slice(0, at + 10).join()];
    const merge = box.start(args);
    await Promise.race([sleep(milliseconds * (0.3 + 0.7 * random.fraction())), merge.ended]);
    if (await kill(merge)) counts.mergeKills++;
    const began = performance.now();
    await succeed(box, args);
    milliseconds = Math.max(performance.now() - began, 0.8 * milliseconds);
  }
  assert.equal(
    box.git('rev-parse', 'HEAD'),
    box.git('rev-parse', branch),
    'The merge is not the branch',
  );
  assert.equal(
    box.git('status', '--porcelain'),
    `${landed.length ? ' M TODO.md\n' : ''} M edited\nM  staged\n?? untracked\n`,
  );
  const ticked = todo.replace(/\[ \] Job (\d+)/g, (line, n) =>
    landed.includes(`job-${n}`) ? `[x] Job ${n}` : line,
  );
  assert.equal(box.read('TODO.md'), ticked);
}

async function succeed(box, args) {
  const { code, stderr } = await box.run(args);
  assert.equal(code, 0, `${args[0]} failed: ${stderr}`);
}

const stateOf = (receipt, id) => receipt.tasks.find((task) => task.id === id).state;
