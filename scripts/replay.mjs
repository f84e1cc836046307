// Usage: node scripts/replay.mjs REPO [--commits N] [--setup CMD] [--env NAME=VALUE]… [--keep]
// Replays a project's last commits as a backlog with no config, to see how honest work is judged.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { confine } from './demo/project.mjs';
import { ScratchProject } from './scratch-project.mjs';

/** The project's checks get these from your PATH, and nothing else, so no real agent can be started. */
const TOOLS =
  `ar as bash cargo cc c++ cmake ctest env gcc g++ go ld make npm npx pnpm pytest python3
  ranlib rustc rustdoc yarn`.split(/\s+/);

/** Plans, passes every review, and as the coder gives the worktree the files of the task's commit. */
const STAND_IN = `#!/bin/sh
case "$1" in --version | auth) echo 2.1.0; exit ;; esac
prompt=$(cat)
case "$prompt" in
  'Plan this change'*) say='Apply the commit.' ;;
  'Review a change'*) say='VERDICT: PASS' ;;
  *)
    say=Done.
    commit=$(echo "$prompt" | grep -m1 -oE 'Apply [0-9a-f]{10}' | head -1 | sed 's/Apply //')
    [ -z "$commit" ] || git read-tree --reset -u "$commit" || exit 1
    if git diff HEAD --no-renames --diff-filter=MD --name-only | grep -qiE 'test|spec' ||
      git diff HEAD --diff-filter=MD -- '*.rs' | grep -qE '^-.*(assert|#.test.)'; then
      say='TESTS CHANGED: the commit changes them.'
    fi ;;
esac
printf '{"type":"result","subtype":"success","is_error":false,"result":"%s"}\\n' "$say"
`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: 'string', default: '40' },
    env: { type: 'string', multiple: true, default: [] },
    setup: { type: 'string' },
    keep: { type: 'boolean' },
  },
});
if (positionals.length !== 1 || !(Number(options.commits) > 0)) {
  console.error(
    'Usage: npm run replay -- REPO [--commits N] [--setup CMD] [--env NAME=VALUE]… [--keep]',
  );
  process.exit(2);
}

/** Clones the project, and goes back to before the commits that it returns, the oldest first. */
function rewind(box, repository) {
  box.write('../home/.gitconfig', '[user]\nname = Sandbox\nemail = sandbox@example.com\n');
  box.git('clone', '--quiet', repository, '.');
  const count = `--max-count=${Number(options.commits) + 1}`;
  const log = box.git('log', '--first-parent', '--reverse', count, '--abbrev=10', '--format=%h %s');
  const [base, ...commits] = log
    .trim()
    .split('\n')
    .map((line) => ({ hash: line.slice(0, 10), subject: line.slice(11) }));
  box.git('checkout', '--quiet', '-B', 'replay', base.hash);
  return commits.map((commit) => ({ ...commit, id: `apply-${commit.hash}` }));
}

function installTools(box) {
  for (const name of TOOLS) {
    const places = process.env.PATH.split(path.delimiter).map((dir) => path.resolve(dir, name));
    const found = places.find((file) => fs.existsSync(file));
    if (found) fs.symlinkSync(found, path.join(box.env.PATH, name));
  }
  box.install('claude', STAND_IN);
  box.write('../home/.npmrc', 'audit=false\nfund=false\nupdate-notifier=false\n');
  for (const setting of options.env) {
    const [name, ...value] = setting.split('=');
    box.env[name] = value.join('=');
  }
}

/** Each task needs the one before it, unless that has ended. */
function taskFile(commits, ended) {
  return commits
    .map(({ hash }, at) => {
      const before = commits[at - 1]?.id;
      const needs = before && !ended.has(before) ? `  - depends_on: ${before}\n` : '';
      return `- [ ] Apply ${hash}\n${needs}`;
    })
    .join('');
}

/** Starts the backlog until every task has ended, and accepts its holds. Returns each task as it first ended. */
async function replay(box, commits) {
  const ended = new Map();
  const setup = options.setup === undefined ? [] : ['--setup', options.setup];
  while (ended.size < commits.length) {
    box.write('REPLAY.md', taskFile(commits, ended));
    const { stdout, stderr } = await box.run([
      'backlog',
      'REPLAY.md',
      '--allow-red',
      '--json',
      ...setup,
    ]);
    const receipt = JSON.parse(stdout);
    const tasks = (receipt.tasks ?? []).filter(
      ({ id, state }) => !ended.has(id) && state !== 'pending' && state !== 'blocked',
    );
    if (tasks.length === 0) throw new Error(`The backlog has stalled: ${receipt.error}\n${stderr}`);
    for (const task of tasks) {
      ended.set(task.id, task);
      console.log(describe(task, commits));
      if (task.state !== 'held') continue;
      const accepted = await box.run(['accept', task.id]);
      if (accepted.code !== 0) throw new Error(accepted.stderr);
    }
  }
  return [...ended.values()];
}

function kindOf({ state, outcome, evidence }) {
  if (state !== 'landed') return state;
  const isShown = outcome === 'verified' && evidence.new_tests === 'fail_without_change';
  return isShown ? 'verified by a new test' : outcome;
}

function describe(task, commits) {
  const { id, state, commit, evidence, holds, error } = task;
  const { hash, subject } = commits.find((each) => each.id === id);
  const runs = String(evidence?.check_runs ?? '-').padStart(2);
  return [
    `${hash}  ${kindOf(task).padEnd(22)} ${runs} runs  ${subject}`,
    ...(holds ?? []).map(({ code, message }) => `${code}: ${message}`),
    ...(state === 'held' && !commit ? ['The tasks that need it had to wait.'] : []),
    ...(error ? [error] : []),
  ].join(`\n${' '.repeat(12)}`);
}

function summarise(tasks) {
  const kinds = ['verified by a new test', 'verified', 'unverified', 'held', 'failed', 'no_change'];
  const runs = tasks.flatMap(({ evidence }) => evidence?.check_runs ?? []);
  const mean = runs.reduce((sum, each) => sum + each, 0) / runs.length;
  return [
    ...kinds.map((kind) => `${kind}: ${tasks.filter((task) => kindOf(task) === kind).length}`),
    `check runs for each task: ${mean.toFixed(1)}, and at most ${Math.max(...runs)}`,
  ].join('\n');
}

const box = new ScratchProject();
try {
  const commits = rewind(box, path.resolve(process.env.INIT_CWD ?? '', positionals[0]));
  installTools(box);
  if (!(await confine(box))) console.log('No sandbox works here, so nothing is confined.');
  console.log(`\n${summarise(await replay(box, commits))}`);
} finally {
  if (options.keep) console.log(`The project and its logs are in ${box.cwd}`);
  else box.remove();
}
