// Kills the router with SIGKILL at seeded moments, resumes it, and compares with an undisturbed run.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import {
  answeredIn,
  callsOf,
  entriesOf,
  leftoversOf,
  manifestsOf,
  stateOf,
} from './crash/evidence.mjs';
import { createScenario } from './crash/scenario.mjs';

const { values } = parseArgs({
  options: { moments: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } },
});
const startArgs = (onBranch) => ['run', 'the task', ...(onBranch ? ['--worktree'] : [])];

async function undisturbed(onBranch) {
  const box = createScenario();
  const began = performance.now();
  const { code, stderr } = await box.run(startArgs(onBranch));
  const milliseconds = performance.now() - began;
  assert.equal(code, 0, stderr);
  const state = stateOf(box);
  box.remove();
  return { state, milliseconds };
}

/** Returns whether the kill came in time to stop the run. */
async function trial({ onBranch, moments }, expected) {
  const box = createScenario();
  const promises = [];
  const nextArgs = () => (entriesOf(box).length > 0 ? ['resume'] : startArgs(onBranch));
  let stopped = false;
  for (const moment of moments) {
    const { child, ended } = box.start(nextArgs());
    await Promise.race([sleep(moment * expected.milliseconds), ended]);
    child.kill('SIGKILL');
    await ended;
    const manifest = manifestsOf(box).at(-1);
    stopped ||= manifest?.status !== 'succeeded';
    promises.push({ answered: answeredIn(entriesOf(box)), calls: callsOf(box).length });
  }
  // No pause: the dead router's agents and git commands may well still be running.
  const { code, stderr } = await box.run(nextArgs());
  const context = `in ${box.cwd}\n${stderr}`;
  assert.ok(code === 0 || stderr.includes('it succeeded'), `The resume failed ${context}`);
  assert.deepEqual(
    manifestsOf(box).map(({ status }) => status),
    ['succeeded'],
    context,
  );
  assert.deepEqual(stateOf(box), expected.state, `The tree differs ${context}`);
  for (const { answered, calls } of promises) {
    const again = callsOf(box)
      .slice(calls)
      .filter((call) => answered.includes(call));
    assert.deepEqual(again, [], `${again.join(', ')} ran again ${context}`);
  }
  assert.deepEqual(leftoversOf(box), [], `${leftoversOf(box).join(', ')} is left ${context}`);
  box.remove();
  return stopped;
}

// The first run also warms the caches, so it is not the one that is timed.
await undisturbed(false);
const expected = [await undisturbed(false), await undisturbed(true)];
const fraction = fc.noBias(fc.integer({ min: 0, max: 999 })).map((n) => n / 1000);
const samples = fc.sample(fc.tuple(fraction, fraction), {
  numRuns: Number(values.moments),
  seed: Number(values.seed),
});

let [stopped, failed] = [0, 0];
for (const [index, [first, second]] of samples.entries()) {
  // Every fourth run is on a branch, and every third is killed again while it resumes.
  const plan = {
    onBranch: index % 4 === 3,
    moments: index % 3 === 2 ? [first, second / 2] : [first],
  };
  try {
    if (await trial(plan, expected[Number(plan.onBranch)])) stopped++;
  } catch (error) {
    failed++;
    console.error(`Trial ${index + 1}, ${JSON.stringify(plan)}: ${error.message}`);
  }
}
console.log(`${stopped} of ${samples.length} kills came before the run was over.`);
console.log(`${samples.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
