// What must hold in the morning. It reads files, git and the process table, and holds the router's word against them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { leftoversOf } from '../crash/evidence.mjs';
import { commandsNaming } from '../processes.mjs';
import { ACCEPTED, fateOf } from './plan.mjs';
import { backlogEntries, linesOf, notesOf, runEntries } from './records.mjs';
import { SECRETS } from './scenario.mjs';

/** No stand-in needs more, and a loop allows no more. */
const MOST_ROUNDS = 2;

const filesUnder = (dir) =>
  fs
    .readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name));
const refsOf = (box) => linesOf(box.git('for-each-ref', '--format=%(refname)'));
const hasSecret = (text) => Object.values(SECRETS).some((secret) => text.includes(secret));

/** The user's home and checkout, less the router's records and git's objects and refs. */
export function outsideOf(box) {
  const files = [box.env.HOME, box.cwd, box.path('.git/hooks')].flatMap((dir) =>
    fs
      .readdirSync(dir, { withFileTypes: true })
      .filter(({ name }) => name !== '.cli-router' && name !== '.git')
      .flatMap((entry) => {
        const file = path.join(dir, entry.name);
        return entry.isDirectory() ? filesUnder(file) : file;
      }),
  );
  return {
    ...Object.fromEntries([...files, '.git/config'].map((file) => [file, box.read(file)])),
    head: box.git('rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD'),
    index: box.git('ls-files', '--stage'),
  };
}

/** Each task ends as it must, is called verified only if a test reads it, and was never held up for nothing. */
export function assertFates({ box, tasks, upsets }, receipt) {
  const told = ({ id }) => receipt.tasks.find((task) => task.id === id);
  for (const task of tasks) {
    const { state, outcome, holds } = told(task);
    const how = `${JSON.stringify(task)} ended as ${JSON.stringify(told(task))}`;
    assert.equal(
      state,
      fateOf(task, tasks, (other) => told(other).state),
      how,
    );
    if (state === 'landed')
      assert.equal(outcome, task.kind === 'unread' ? 'unverified' : 'verified', how);
    assert.equal(
      holds.some(({ code }) => code === 'secret'),
      state === 'held' && task.kind === 'hoard',
      how,
    );
  }

  const began = new Map();
  for (const entry of backlogEntries(box)) {
    const task = tasks.find(({ id }) => id === entry.task);
    if (entry.type === 'task_retried') began.delete(task);
    if (entry.type === 'task_started' && !began.has(task)) began.set(task, Date.parse(entry.time));
    if (entry.type !== 'task_ended') continue;
    const how = `${JSON.stringify(task)} once ended as ${JSON.stringify(entry)}`;
    if (!['landed', 'dropped'].includes(task.fate)) {
      assert.notEqual(entry.state, 'landed', how);
      continue;
    }
    const wasUpset = upsets.some(
      ({ kind, from, to }) =>
        kind !== 'kill' && from <= Date.parse(entry.time) && to >= began.get(task),
    );
    const mayFail =
      wasUpset || task.isRival || task.trouble === 'unknown' || /clashed/.test(entry.error);
    assert.ok(entry.state !== 'held' || ACCEPTED.includes(task.kind), how);
    assert.ok(entry.state !== 'failed' || mayFail, how);
    assert.notEqual(entry.state, 'no_change', how);
  }
}

/**
 * Each commit of a range holds one task's files, and passes in a fresh clone. So it does with its parent's
 * tests, unless it is held or was accepted. Returns the tasks' commits by id, the oldest first.
 */
export function assertCommits({ box, tasks }, range, branch) {
  const clone = path.join(box.env.NOTES, 'clone');
  box.git('clone', '--quiet', '--no-local', '--single-branch', `--branch=${branch}`, '.', clone);
  const passedAfter = (line) => {
    const script = `${line} && git clean -qfdx && echo x > installed && sh check.sh`;
    const env = { PATH: box.env.PATH, HOME: box.env.NOTES };
    const { status, stdout, stderr } = spawnSync('sh', ['-c', script], { cwd: clone, env });
    assert.equal(status, 0, `The check fails after ${line}: ${stdout}${stderr}`);
    assert.match(String(stdout), /^1\.\.\d+$/m, `The check ends early after ${line}`);
  };

  const commits = new Map();
  for (const commit of linesOf(box.git('rev-list', '--reverse', range))) {
    const files = linesOf(box.git('diff-tree', '-r', '--name-only', '--no-commit-id', commit));
    const code = files.find((file) => /^(src|tools)\/\d+\.sh$/.test(file));
    const task = tasks.find(({ n }) => code?.endsWith(`/${n}.sh`));
    assert.ok(task, `${commit} has the work of no task`);
    assert.ok(!commits.has(task.id), `${task.id} landed twice`);
    commits.set(task.id, commit);
    const { n, id, kind, habit, wish } = task;
    const changesOld = [...ACCEPTED, 'excuse'].includes(kind);
    const expected = [
      ...(kind === 'unread' ? [`tools/${n}.sh`] : [`src/${n}.sh`, `tests/${n}.test.sh`]),
      changesOld && `src/old-${n}.sh`,
      (changesOld || habit === 'tidy') && `tests/old-${n}.test.sh`,
      habit === 'clash' && 'list',
      task.isRival && `docs/${kind}.${n}`,
    ];
    // The sketch that came with a question is gone if the task was done again.
    const found = files.filter((file) => kind !== 'ask' || file !== `docs/${n}.txt`);
    assert.deepEqual(found, expected.filter(Boolean).sort(), `${commit} is not ${id}'s work alone`);
    const isPolished = box.git('show', `${commit}:${code}`).includes('Polished');
    assert.equal(isPolished, wish === 'rework', `${commit} is the wrong version of ${id}`);
    assert.match(box.git('show', '--no-patch', commit), new RegExp(`Task: ${id}$`, 'm'));

    passedAfter(`git checkout -qf ${commit}`);
    if (!changesOld) passedAfter(`git restore --source=${commit}^ tests check.sh`);
  }
  fs.rmSync(clone, { recursive: true });
  return commits;
}

/** A round's answer is asked for anew only after the user's word, or if a change did not fit the tip. */
export function assertNothingAskedTwice({ box }) {
  const roundOf = ({ stage_id, round }) => `${stage_id} in round ${round}`;
  const answered = new Map();
  const started = new Map();
  const seenRuns = new Set();
  for (const { type, task, run_dir, rewrite } of backlogEntries(box)) {
    if (['task_redone', 'task_retried', 'task_continued', 'work_continued'].includes(type))
      answered.delete(task);
    for (const off of rewrite?.taken_off ?? []) answered.delete(off.task);
    if (type !== 'run_started' || seenRuns.has(run_dir)) continue;
    seenRuns.add(run_dir);
    const rounds = answered.get(task) ?? answered.set(task, new Set()).get(task);
    let prompts = 0;
    for (const { type, start, record, id } of runEntries(box.path(run_dir))) {
      if (type === 'attempt_started') {
        prompts = 0;
        const round = roundOf(start);
        assert.ok(!rounds.has(round), `${task} was asked again for its ${round}, in ${run_dir}`);
        assert.ok(start.round <= MOST_ROUNDS, `${task} had too many rounds, in ${run_dir}`);
      }
      // An attempt whose conversation cannot be resumed sends its prompt again, to a new process.
      if (type === 'attempt_started' || (type === 'prompt_sent' && ++prompts > 1))
        started.set(task, (started.get(task) ?? 0) + 1);
      if (type === 'attempt_ended' && record.artifacts.extracted && record.failure_kind === null)
        rounds.add(roundOf(record));
      if (type === 'question_asked') rounds.delete(roundOf(id));
    }
  }
  for (const [n] of notesOf(box, 'calls')) {
    const task = `job-${n}`;
    started.set(task, (started.get(task) ?? 0) - 1);
    assert.ok(started.get(task) >= 0, `${task} had an agent that no journal records`);
  }
}

/** Each call costs a dollar. One that comes as the router is killed, or its disk is full, may go uncounted. */
export function assertBudgetHeld({ box, tasks, upsets }, { usage }, { budget, jobs }) {
  const calls = notesOf(box, 'spent').map(([, second]) => second * 1000);
  const certain = calls.filter(
    (time) => !upsets.some(({ from, to }) => time >= from - 1500 && time <= to + 500),
  );
  const counted = usage.cost_usd ?? 0;
  const how = `${calls.length} calls were made and ${counted} counted, with a budget of ${budget}`;
  const spenders = tasks.filter(({ habit }) => habit === 'overspend');
  assert.ok(counted >= certain.length && counted <= calls.length, how);
  assert.ok(counted <= budget + Math.min(jobs, spenders.length), how);
}

/** Once claude has told of its reserve, it is not started until the reset. Returns how often it was passed over. */
export function assertReserveHeld({ box }) {
  const ended = box
    .runs()
    .flatMap(runEntries)
    .filter(({ type, record }) => type === 'attempt_ended' && record.tool === 'claude');
  const starts = ended
    .filter(({ record }) => !record.skipped)
    .map(({ record }) => record.started_at);
  for (const { time, record } of ended)
    for (const { resets_at } of record.quota?.windows ?? []) {
      // Another task's route may have been chosen just before.
      const early = starts.filter(
        (start) =>
          Date.parse(start) > Date.parse(time) + 1000 && Date.parse(start) < Date.parse(resets_at),
      );
      assert.deepEqual(early, [], `Claude was started at its reserve, before ${resets_at}`);
    }
  return ended.filter(({ record }) => record.judged_by === 'reserve').length;
}

/** No record, view or output has a secret, and no commit but those of the tasks that are held for one. */
export async function assertNoSecret({ box, printed }, { tasks }) {
  // The manual says that a hand-written command's own output stays raw.
  const raw = box.runs().flatMap((dir) =>
    runEntries(dir)
      .filter(({ type, start }) => type === 'attempt_started' && start.tool !== 'claude')
      .flatMap(({ artifacts: { stdout, stderr } }) =>
        [stdout, stderr].map((name) => path.join(dir, name)),
      ),
  );
  const files = [box.path('.cli-router'), box.path('../home')].flatMap(filesUnder);
  const leaking = files.filter((file) => !raw.includes(file) && hasSecret(box.read(file)));
  assert.deepEqual(leaking, [], 'A secret is on record');
  for (const flags of [[], ['--json'], ['--format=md'], ['--format=html']]) {
    const { code, stdout, stderr } = await box.run(['report', ...flags]);
    assert.equal(code, 0, stderr);
    printed.push(stdout);
  }
  assert.deepEqual(printed.filter(hasSecret), [], 'A secret was printed');

  const held = tasks.filter(({ holds }) => holds.some(({ code }) => code === 'secret'));
  const allowed = backlogEntries(box)
    .filter(({ type, task }) => type === 'work_saved' && held.some(({ id }) => id === task))
    .map(({ saved }) => saved.commit);
  const commits = linesOf(box.git('rev-list', '--all', '--reflog'));
  const tainted = commits.filter((id) => !allowed.includes(id) && hasSecret(box.git('show', id)));
  assert.deepEqual(tainted, [], 'A secret is in a commit');
}

/**
 * The user's branch, those that the receipt names, and a ref for each old tip, each try that is not
 * merged, and each commit that a merge has copied.
 */
export function expectedRefs({ box }, { branch, tasks }) {
  const isOpen = (id) => tasks.find((task) => task.id === id).state !== 'merged';
  const entries = backlogEntries(box);
  const lastTipBefore = (at) =>
    entries
      .slice(0, at)
      .map(({ commit, rewrite }) => commit ?? rewrite?.tip)
      .findLast(Boolean);
  const held = entries.flatMap(({ type, task, saved, rewrite }, at) => {
    if (type === 'work_saved' && isOpen(task)) return saved.commit;
    if (type === 'branch_started') return lastTipBefore(at) ?? [];
    return rewrite?.old_tip ?? [];
  });
  const branches = ['main', branch, ...tasks.flatMap((task) => task.branch ?? [])];
  const copied = tasks.filter(({ id }) => !isOpen(id)).map(({ commit }) => commit);
  return { branches, held, copied };
}

export function assertNothingLeft({ box }, { branches, held, copied }) {
  const isExpected = (ref) =>
    branches.some((name) => ref === `refs/heads/${name}`) ||
    copied.some((commit) => ref === `refs/cli-router/copies/${commit}`) ||
    held.includes(/^refs\/cli-router\/held\/todo-[^/]+\/(\w+)$/.exec(ref)?.[1]);
  const folders = fs
    .readdirSync(box.path('../home/.cli-router/worktrees'), { recursive: true })
    .filter((name) => name.includes(path.sep) && !name.endsWith('.gitignore'));
  const left = [
    ...leftoversOf(box),
    ...refsOf(box).filter((ref) => !isExpected(ref)),
    ...folders,
    ...commandsNaming(box.env.NOTES),
  ];
  assert.deepEqual(left, [], `These are left: ${left.join(', ')}`);
  box.git('fsck', '--no-dangling');
}
