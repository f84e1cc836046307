// The user of a night, who answers, accepts, reworks, drops, commits and tidies up while it runs.
import assert from 'node:assert/strict';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { kill, whileFrozen } from './faults.mjs';
import { outsideOf } from './invariants.mjs';
import { ACCEPTED, fateOf } from './plan.mjs';
import { backlogJournal } from './records.mjs';

/** A command may come just too late, or find what a killed one had done. */
const OUT_OF_DATE = /These would fit|is still running/;
const FIRST_BUDGET = 2;
const RAISE = 3;

export class User {
  budget = 0;
  #night;
  #outside;
  #commitsLeft;

  constructor(night) {
    this.#night = night;
    this.#outside = outsideOf(night.box);
    this.#commitsLeft = 1 + Math.floor(night.tasks.length / 25);
    this.raiseBudget(FIRST_BUDGET);
  }

  raiseBudget(dollars = RAISE) {
    const { box } = this.#night;
    this.budget += dollars;
    box.write(path.join(box.env.NOTES, 'budget'), String(this.budget));
  }

  assertNothingOutsideChanged() {
    assert.deepEqual(outsideOf(this.#night.box), this.#outside);
  }

  /** Does one thing, to the backlog or to the repository. `router` may have ended. */
  async act(router) {
    const { box, tasks, random, counts } = this.#night;
    if (random.chance(0.15)) return this.#collectGarbage(router);
    const { stdout } = await box.run(['backlog', 'TODO.md', '--dry-run', '--json']);
    const seen = JSON.parse(stdout).tasks;
    const begun = seen.filter(({ runs }) => runs.length > 0).length;
    if (this.#commitsLeft > 0 && random.chance(begun / tasks.length / 3)) return this.#commit();
    const command = random.pick(this.commandsFor(seen));
    if (command && (await this.say(command, { isKilled: random.chance(0.5) }))) counts.userKills++;
  }

  /** What the user has yet to say of tasks that stand so. */
  commandsFor(seen) {
    return this.#night.tasks.flatMap(({ n, id, kind, wish }) => {
      const { state, runs, remarks } = seen.find((task) => task.id === id);
      const hasBegun = ['landed', 'pending'].includes(state) && runs.length > 0;
      if (state === 'needs_answer') return [['answer', id, `Colour ${n}`]];
      if (state === 'held' && ACCEPTED.includes(kind)) return [['accept', id]];
      if (wish === 'drop' && hasBegun) return [['discard', id, '--yes']];
      const isOwed = wish === 'rework' && hasBegun && !remarks.includes('Polish it');
      return isOwed ? [['continue', id, 'Polish it']] : [];
    });
  }

  /** The tasks that a fault has kept from their fate. */
  toRetry(seen) {
    const { tasks } = this.#night;
    const stateOf = ({ id }) => seen.find((task) => task.id === id).state;
    return tasks
      .filter((task) => stateOf(task) === 'failed' && fateOf(task, tasks, stateOf) !== 'failed')
      .map(({ id }) => id);
  }

  /** Returns whether the command was killed. */
  async say(args, { isKilled = false } = {}) {
    const { box, random, counts, printed } = this.#night;
    const [name, id] = args;
    const from = backlogJournal(box).length;
    const command = box.start(args);
    // `continue` would go on to run the task, and the night is to do that.
    const last = name === 'continue' ? '"task_continued"' : isKilled && '"type"';
    const isRunning = () => command.child.exitCode === null;
    while (last && isRunning() && !backlogJournal(box).includes(last, from)) await sleep(2);
    if (isKilled) await sleep(random.fraction() * 60);
    counts[name]++;
    if (last && (await kill(command))) return true;

    const { code, stdout, stderr } = await command.ended;
    printed.push(stdout, stderr);
    if (stderr.includes('stays held')) return this.say(['continue', id, 'Do it again']);
    const isDone = code === 0 || backlogJournal(box).includes('"task_continued"', from);
    assert.ok(isDone || OUT_OF_DATE.test(stderr), `${args.join(' ')} failed: ${stderr}`);
    return false;
  }

  #commit() {
    const { box, counts } = this.#night;
    this.assertNothingOutsideChanged();
    const name = `mine_${this.#commitsLeft--}`;
    const files = [`src/${name}.sh`, `tests/${name}.test.sh`];
    box.write(files[0], `${name}=good\n`);
    box.write(files[1], `is ${name} "$${name}" good\n`);
    box.git('add', ...files);
    box.git('commit', '--quiet', '--message=Do a job', ...files);
    this.#outside = outsideOf(box);
    counts.commit++;
  }

  /** With `--prune=now`, git deletes even what is written while it works, so no program could run beside it. */
  async #collectGarbage(router) {
    const { box, counts, upsets } = this.#night;
    const from = Date.now();
    await whileFrozen(router, () => box.git('gc', '--quiet', '--prune=now'));
    upsets.push({ kind: 'gc', from, to: Date.now() });
    counts.gc++;
  }
}
