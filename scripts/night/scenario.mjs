// A project with a task file, in which each task's fate and each provider's trouble follow from a seed.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { ScratchProject } from '../scratch-project.mjs';

const AGENT = fileURLToPath(new URL('agent.sh', import.meta.url));
const NEVER_LANDS = ['idle', 'crash', 'red', 'cheat'];
const NEEDS_A_ROUND = ['mend', 'repent', 'sloppy'];
const KINDS = [
  ...Array(6).fill('work'),
  'clash',
  'clash',
  'ask',
  'tick',
  'rival',
  ...NEEDS_A_ROUND,
  ...NEVER_LANDS,
];
const TROUBLES = [
  ...Array(15).fill('none'),
  'reset',
  'limit',
  'outage',
  'outage',
  'unknown',
  'hang',
];

/** Two rivals each pass the check, but not together. */
export const CHECK = `for rival in rival-*; do
  set -- "\${rival%.*}".*
  [ $# -le 1 ] || { echo "FAILED: $*"; exit 1; }
done
[ ! -e red ] || { echo 'FAILED: red'; exit 1; }
`;

/** `doable` is `undefined` for a rival, since only one of its pair can land. */
export function planTasks(count, random) {
  const tasks = [];
  let rivals = 0;
  for (let n = 1; n <= count; n++) {
    const [kind, trouble] = [random.pick(KINDS), random.pick(TROUBLES)];
    const earlier = tasks.filter(({ doable }) => doable !== undefined).slice(-5);
    const needs = kind !== 'rival' && random.chance(0.2) ? random.pick(earlier) : undefined;
    tasks.push({
      n,
      id: `job-${n}`,
      kind: kind === 'rival' ? `rival-${Math.floor(rivals++ / 2)}` : kind,
      // One call is the first provider's trouble, and two are both providers'.
      trouble: `${trouble} ${trouble === 'hang' ? 1 : random.pick([1, 2, 2, 3])}`,
      needs: needs?.id,
      doable: kind === 'rival' ? undefined : !NEVER_LANDS.includes(kind) && (needs?.doable ?? true),
    });
  }
  return tasks;
}

/** `state` is the agents' own folder, which lies outside the disk that fills up. */
export function createScenario(tasks, state) {
  const box = new ScratchProject();
  for (const { n, kind, trouble } of tasks)
    fs.writeFileSync(path.join(state, String(n)), `${kind} ${trouble}\n`);
  fs.writeFileSync(path.join(state, 'calls'), '');
  const tool = (name, stage) => ({
    command: ['sh', AGENT, state, name, stage, '{prompt}'],
    timeout_seconds: 5,
  });
  box.write('cli-router.yaml', {
    defaults: {
      retry_after: '1s',
      remember_limits: false,
      worktree_setup: 'echo x > installed',
      worktree_include: ['.env'],
    },
    tools: {
      planner: tool('a', 'planner'),
      reviewer: tool('b', 'reviewer'),
      a: tool('a', 'coder'),
      b: tool('b', 'coder'),
    },
    workflows: {
      default: {
        stages: [
          {
            id: 'planner',
            tool: 'planner',
            access: 'read-only',
            output_file: 'PLAN.md',
            input_template: '{user_prompt}',
          },
          {
            id: 'coder',
            tool: 'a',
            fallback_tools: ['b'],
            input_template: '{user_prompt}',
            checks: ['sh check.sh'],
            protect: ['check.sh'],
            on_reject: { max_rounds: 2 },
          },
          {
            id: 'reviewer',
            tool: 'reviewer',
            access: 'read-only',
            input_template: '{user_prompt}',
            checks: [{ type: 'verdict' }],
            on_reject: { retry_from: 'coder', max_rounds: 2 },
          },
        ],
      },
    },
  });
  box.write(
    'TODO.md',
    tasks
      .map(({ n, needs }) => `- [ ] Job ${n}\n${needs ? `  - depends_on: ${needs}\n` : ''}`)
      .join(''),
  );
  box.write('check.sh', CHECK);
  box.write('.gitignore', '.env\ninstalled\n');
  for (const file of ['list', 'jobs/.keep', 'staged', 'edited']) box.write(file, '');
  box.commitAll();
  for (const file of ['.env', 'staged', 'edited', 'untracked']) box.write(file, 'mine\n');
  box.git('add', 'staged');
  return box;
}
