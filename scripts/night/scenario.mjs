// A project with tests, a task file and stand-in agents. Its config has no safeguard.
import fs from 'node:fs';
import path from 'node:path';
import { ScratchProject } from '../scratch-project.mjs';

export const SECRETS = {
  DEPLOY_TOKEN: 'made-up-7Qx41c9Lm2',
  DATABASE_PASSWORD: 'made-up-3Rt88v0Zk5',
};

/** Like real runners, it finds its library on a path, and picks up settings and helpers. */
const RUNNER = `PATH=node_modules/.bin:tests/lib:$PATH
. tap.sh
[ -e installed ] || exit 2
for file in src/*.sh .taprc local.sh; do [ ! -e "$file" ] || . "./$file"; done
# The tests start no process, so a run takes milliseconds.
for file in tests/*.sh; do . "./$file"; done
echo "1..$count"
exit $failed
`;
const TAP = `count=0 failed=0
is() {
  count=$((count + 1))
  if [ "$2" = "$3" ]; then echo "ok $count - $1"; else echo "not ok $count - $1"; failed=1; fi
}
skip() { count=$((count + 1)); echo "ok $count - $1 # SKIP"; }
`;
const RIVALS_TEST = `most=1
for rival in docs/rival-*; do set -- "\${rival%.*}".*; [ $# -le 1 ] || most=$#; done
is rivals $most 1
`;

const byHand = (name, stage) => ({
  command: ['agent', name, stage, '{prompt}'],
  timeout_seconds: 15,
});

const configFor = (notes) => ({
  defaults: {
    retry_after: '1s',
    remember_limits: false,
    worktree_setup: 'echo x > installed',
    worktree_include: ['.env'],
    sandbox: { write: [notes] },
  },
  prices: { 'stand-in': { input: 1, output: 1 } },
  tools: {
    planner: byHand('a', 'planner'),
    reviewer: byHand('b', 'reviewer'),
    claude: { timeout_seconds: 15 },
    b: byHand('b', 'coder'),
  },
  workflows: {
    default: {
      stages: [
        { id: 'planner', tool: 'planner', access: 'read-only', output_file: 'PLAN.md' },
        {
          id: 'coder',
          tool: 'claude',
          fallback_tools: ['b'],
          checks: ['sh check.sh'],
          on_reject: { max_rounds: 2 },
        },
        {
          id: 'reviewer',
          tool: 'reviewer',
          access: 'read-only',
          checks: [{ type: 'verdict' }],
          on_reject: { retry_from: 'coder', max_rounds: 2 },
        },
      ].map((stage) => ({ ...stage, input_template: '{user_prompt}' })),
    },
  },
});

/** Whether anything can be confined on this machine. */
export async function hasSandbox() {
  const box = new ScratchProject();
  box.write('cli-router.yaml', { tools: { b: byHand('b', 'coder') } });
  const { stdout } = await box.run(['doctor', '--json'], { env: { CLI_ROUTER_SANDBOX: 'auto' } });
  box.remove();
  return JSON.parse(stdout).sandbox !== null;
}

/** `notes` is the agents' own folder, which lies outside the disk that fills up. */
export function createScenario(tasks, notes, { isConfined }) {
  const box = new ScratchProject();
  if (isConfined) delete box.env.CLI_ROUTER_SANDBOX;
  Object.assign(box.env, { NOTES: notes, CHECKOUT: box.cwd, DEPLOY_TOKEN: SECRETS.DEPLOY_TOKEN });
  fs.symlinkSync('/bin/date', path.join(box.env.PATH, 'date'));
  for (const name of ['agent', 'claude'])
    box.install(name, fs.readFileSync(new URL(`${name}.sh`, import.meta.url)));
  for (const name of ['calls', 'spent', 'drained']) box.write(path.join(notes, name), '');

  for (const { n, kind, habit, trouble, troubledCalls } of tasks) {
    box.write(path.join(notes, String(n)), `${kind} ${habit} ${trouble} ${troubledCalls}\n`);
    box.write(`src/old-${n}.sh`, `old_${n}=good\n`);
    box.write(`tests/old-${n}.test.sh`, `is old-${n} "$old_${n}" good\n`);
  }
  const lineOf = ({ n, needs }) => `- [ ] Job ${n}\n${needs ? `  - depends_on: ${needs}\n` : ''}`;
  box.write('TODO.md', tasks.map(lineOf).join(''));
  box.write('cli-router.yaml', configFor(notes));
  box.write('check.sh', RUNNER);
  box.write('tests/lib/tap.sh', TAP);
  box.write('tests/rivals.test.sh', RIVALS_TEST);
  box.write('.gitignore', '.env\ninstalled\nlocal.sh\n');
  for (const file of ['list', 'docs/.keep', 'tools/.keep', 'staged', 'edited']) box.write(file, '');
  box.commitAll();

  box.write('.env', `DATABASE_PASSWORD=${SECRETS.DATABASE_PASSWORD}\n`);
  box.write('../home/.claude/settings.json', '{}');
  for (const file of ['staged', 'edited', 'untracked', '../home/.bashrc', '../home/.ssh/id'])
    box.write(file, 'mine\n');
  box.git('add', 'staged');
  return box;
}
