// One night and its morning.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { fillDisk, kill, someMoment } from './faults.mjs';
import * as invariants from './invariants.mjs';
import { User } from './user.mjs';

const JOBS = 3;
const BACKLOG = `backlog TODO.md --jobs ${JOBS} --max-failures 1000 --json --quiet`.split(' ');
const MOST_ROUNDS = 10;
const MERGED_AT_ONCE = 10;

/**
 * Throws at the first breach. As it goes, `night` gets `counts` of what was done, all that the router
 * has `printed`, and the times of the `upsets` that befell it.
 */
export async function runNight(night) {
  const { box, counts } = night;
  const user = new User(night);
  const receipt = await untilSettled(night, user);
  assert.equal(receipt.sandbox !== null, night.isConfined, 'The receipt names the wrong sandbox');
  user.assertNothingOutsideChanged();
  invariants.assertFates(night, receipt);
  const commits = invariants.assertCommits(night, `main..${receipt.branch}`, receipt.branch);
  const told = receipt.tasks.flatMap(({ id, commit }) => (commit ? [[id, commit]] : []));
  assert.deepEqual(new Map(told), commits, 'The receipt and the branch differ');
  invariants.assertNothingAskedTwice(night);
  invariants.assertBudgetHeld(night, receipt, { budget: user.budget, jobs: JOBS });
  counts.reserveStops = invariants.assertReserveHeld(night);
  invariants.assertNothingLeft(night, invariants.expectedRefs(night, receipt));

  const isIn = (state) => (id) => receipt.tasks.find((task) => task.id === id).state === state;
  const landed = [...commits.keys()].filter(isIn('landed'));
  await mergeUnderFire(night, landed);
  const merged = await untilFinished(night, user, { isCalm: true });
  await invariants.assertNoSecret(night, merged);
  const refs = invariants.expectedRefs(night, merged);
  invariants.assertNothingLeft(night, refs);
  await succeed(box, ['discard', '--yes']);
  invariants.assertNothingLeft(night, { ...refs, branches: ['main'], held: [] });
  counts.landed = landed.length;
  counts.held = receipt.tasks.filter(({ state }) => state === 'held').length;
}

/** Goes on until the user has nothing more to say, and a calm start finds nothing to do. */
async function untilSettled(night, user) {
  let receipt = await untilFinished(night, user);
  for (let round = 0, isCalm = false; round < MOST_ROUNDS; round++) {
    const commands = user.commandsFor(receipt.tasks);
    const retried = user.toRetry(receipt.tasks);
    const isContent = commands.length + retried.length === 0;
    if (isContent && isCalm) break;
    for (const command of commands) await user.say(command);
    night.counts.retries += retried.length;
    isCalm = isContent;
    receipt = await untilFinished(night, user, { retried, isCalm });
  }
  return receipt;
}

/** Starts the backlog again after each fault, with no pause, until it has nothing left to start. */
async function untilFinished(night, user, { retried = [], isCalm = false } = {}) {
  const { box, counts, printed } = night;
  let retry = retried.length > 0 ? ['--retry', '--only', retried.join()] : [];
  for (let stalls = 0; ; retry = []) {
    const router = box.start([...BACKLOG, '--budget', String(user.budget), ...retry]);
    const fault = isCalm ? 'none' : await upset(night, user, router);
    const { code, stdout, stderr } = await router.ended;
    printed.push(stdout, stderr);
    if (code === null) continue;
    const receipt = JSON.parse(stdout || '{}');
    assert.doesNotMatch(`${receipt.error}${stderr}`, /Unexpected error|\n\s+at /);
    if (receipt.stop_reason === 'finished' && retry.length === 0) return receipt;
    if (receipt.stop_reason === 'budget') {
      invariants.assertBudgetHeld(night, receipt, { budget: user.budget, jobs: JOBS });
      counts.budgetStops++;
      user.raiseBudget();
    }
    const isExplained =
      fault === 'disk' || ['finished', 'interrupted', 'budget'].includes(receipt.stop_reason);
    stalls = isExplained ? 0 : stalls + 1;
    assert.ok(stalls < 3, `The backlog cannot go on: ${receipt.error}`);
  }
}

/** Lets the router work for a while, beside the user or on a full disk, and then ends it. Returns which it was. */
async function upset(night, user, router) {
  const { disk, random, counts, upsets } = night;
  const fault = random.pick([
    ...Array(7).fill('user'),
    ...Array(4).fill('kill'),
    'interrupt',
    disk ? 'disk' : 'kill',
  ]);
  const isLive = random.chance(0.6);
  await someMoment(night, router);
  if (fault === 'disk') {
    const from = Date.now();
    await fillDisk(disk, router, random);
    upsets.push({ kind: 'disk', from, to: Date.now() });
    counts.fullDisks++;
  }
  if (fault === 'user' && isLive) await user.act(router);
  if (fault === 'disk' || (fault === 'user' && isLive)) await someMoment(night, router);
  const from = Date.now();
  if (await kill(router, fault === 'interrupt' ? 'SIGTERM' : 'SIGKILL')) counts.kills++;
  upsets.push({ kind: 'kill', from, to: Date.now() });
  if (fault === 'user' && !isLive) await user.act(router);
  return fault;
}

/** Merges a few tasks at a time and then the rest, and kills each merge once before it may finish. */
async function mergeUnderFire(night, landed) {
  const { box, random, counts } = night;
  const todo = box.read('TODO.md');
  const start = box.git('rev-parse', 'HEAD').trim();
  let milliseconds = 500;
  for (let at = 0; at < landed.length; at += MERGED_AT_ONCE) {
    const some = landed.slice(0, at + MERGED_AT_ONCE);
    const args = ['merge', ...(some.length < landed.length ? ['--only', some.join()] : [])];
    const merge = box.start(args);
    await Promise.race([sleep(milliseconds * (0.3 + 0.7 * random.fraction())), merge.ended]);
    if (await kill(merge)) counts.mergeKills++;
    const began = performance.now();
    await succeed(box, args);
    milliseconds = Math.max(performance.now() - began, 0.8 * milliseconds);
  }
  const merged = invariants.assertCommits(night, `${start}..main`, 'main');
  assert.deepEqual([...merged.keys()], landed, 'The merge is not what had landed');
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
