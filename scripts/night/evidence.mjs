// What must hold in the morning. It reads files, git and the process table, and takes nothing on the router's word.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { leftoversOf } from '../crash/evidence.mjs';
import { CHECK } from './scenario.mjs';

/** No stand-in needs more, and a loop allows no more. */
const MOST_ROUNDS = 2;

const linesOf = (text) => text.split('\n').slice(0, -1);
const readOrEmpty = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');

export function backlogJournal(box) {
  const root = box.path('.cli-router/backlogs');
  const ids = fs.existsSync(root)
    ? fs.readdirSync(root).filter((name) => !name.startsWith('.'))
    : [];
  return ids.map((id) => readOrEmpty(path.join(root, id, 'journal.jsonl'))).join('');
}

export function checkoutOf(box) {
  const git = [
    ['rev-parse', 'HEAD'],
    ['ls-files', '--stage'],
    ['status', '--porcelain'],
    ['diff'],
    ['stash', 'list'],
  ];
  return [...git.map((args) => box.git(...args)), box.read('.env'), box.read('untracked')];
}

/** Returns the tasks' ids, in the order of their commits. */
export function assertLandedOnce(box, tasks, receipt) {
  const titles = linesOf(box.git('log', '--reverse', '--format=%s', `main..${receipt.branch}`));
  const landed = titles.map((title) => title.toLowerCase().replace(' ', '-'));
  assert.deepEqual(landed.toSorted(), [...new Set(landed)].sort(), 'A task landed twice');
  const said = receipt.tasks.filter(({ state }) => state === 'landed').map(({ id }) => id);
  assert.deepEqual(said.sort(), landed.toSorted(), 'The receipt and the branch differ');
  for (const { id, kind, doable } of tasks) {
    const rivals = tasks.filter((other) => other.kind === kind && landed.includes(other.id));
    const how = JSON.stringify(receipt.tasks.find((task) => task.id === id));
    if (doable === undefined) assert.equal(rivals.length, 1, `Not one of ${kind} landed: ${how}`);
    else assert.equal(landed.includes(id), doable, `A task of the kind '${kind}' ended as ${how}`);
  }
  return landed;
}

/** Each commit passes the original check in a clone, and has its own task's files alone. */
export function assertCommitsPass(box, { branch }) {
  const options = { cwd: box.path('../clone'), env: box.env, stdio: 'pipe' };
  box.git('clone', '--quiet', '--shared', '.', options.cwd);
  for (const line of linesOf(box.git('log', '--format=%H %s', `main..${branch}`))) {
    const [commit, , n] = line.split(' ');
    const files = linesOf(box.git('diff-tree', '-r', '--name-only', '--no-commit-id', commit));
    const own = new RegExp(`^(jobs/${n}(\\.sketch)?|list|rival-\\d+\\.${n})$`);
    assert.deepEqual(
      files.filter((file) => !own.test(file)),
      [],
      `${line} has files that are not its own`,
    );
    assert.equal(box.git('show', `${commit}:jobs/${n}`), `${n}\n`, `${line} lacks its work`);
    execFileSync('sh', ['-c', `git checkout -q ${commit} || exit\n${CHECK}`], options);
  }
  fs.rmSync(options.cwd, { recursive: true });
}

/** A round's answer is asked for anew only after the user's reply, a retry, or a change that did not fit the tip. */
export function assertNothingAskedTwice(box, state) {
  const journalled = (text) => linesOf(text).map((line) => JSON.parse(line));
  const roundOf = ({ stage_id, round }) => `${stage_id} in round ${round}`;
  const [answered, started] = [new Map(), new Map()];
  const seenRuns = new Set();
  for (const { type, task, run_dir } of journalled(backlogJournal(box))) {
    if (type === 'task_redone' || type === 'task_retried') answered.delete(task);
    if (type !== 'run_started' || seenRuns.has(run_dir)) continue;
    seenRuns.add(run_dir);
    const stages = answered.get(task) ?? answered.set(task, new Set()).get(task);
    for (const entry of journalled(readOrEmpty(box.path(run_dir, 'journal.jsonl')))) {
      if (entry.type === 'attempt_started') {
        assert.ok(
          !stages.has(roundOf(entry.start)),
          `${task} was asked again for its ${roundOf(entry.start)}, in ${run_dir}`,
        );
        assert.ok(entry.start.round <= MOST_ROUNDS, `${task} had too many rounds, in ${run_dir}`);
        started.set(task, (started.get(task) ?? 0) + 1);
      }
      if (
        entry.type === 'attempt_ended' &&
        entry.record.artifacts.extracted &&
        entry.record.failure_kind === null
      )
        stages.add(roundOf(entry.record));
      if (entry.type === 'question_asked') stages.delete(roundOf(entry.id));
    }
  }
  for (const call of linesOf(readOrEmpty(path.join(state, 'calls')))) {
    const task = `job-${call.split(' ')[0]}`;
    started.set(task, (started.get(task) ?? 0) - 1);
    assert.ok(started.get(task) >= 0, `${task} had an agent that no journal records`);
  }
}

/** Only the branches that the receipt names may remain, and the refs that hold tries which did not land. */
export function assertNothingLeft(box, state, { backlog_id, branch, tasks }) {
  const named = ['main', branch, ...tasks.map((task) => task.branch)].map(
    (name) => `refs/heads/${name}`,
  );
  const refs = linesOf(box.git('for-each-ref', '--format=%(refname)')).filter(
    (ref) => !named.includes(ref) && !ref.startsWith(`refs/cli-router/held/${backlog_id}-`),
  );
  const processes = linesOf(execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' }));
  const worktrees = path.join(box.env.HOME, '.cli-router/worktrees');
  const folders = fs
    .readdirSync(worktrees, { recursive: true })
    .filter((name) => name.includes(path.sep) && !name.endsWith('.gitignore'));
  const left = [
    ...leftoversOf(box),
    ...refs,
    ...folders,
    ...processes.filter((line) => line.includes(state)),
  ];
  assert.deepEqual(left, [], `These are left: ${left.join(', ')}`);
  box.git('fsck', '--no-dangling');
}
