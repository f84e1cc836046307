import { runBacklog, startBacklog } from '@cli-router/backlog';
import { p } from '../../../../test/support/project.js';

/** Runs the shell line between << and >> in its prompt, which has the whole prompt as `$1`. */
const OBEY = `#!/bin/sh
printf '%s\\n\\0' "$1" >> "$HOME/prompts"
line=\${1#*<<}
eval "\${line%%>>*}"
echo 'Did it.'
`;

export const todo = (...tasks) =>
  tasks
    .map(
      ([title, line, ...more]) =>
        `- [ ] ${title}\n${[`<<${line}>>`, ...more].map((item) => `  - ${item}\n`).join('')}`,
    )
    .join('');

/** A repository with a TODO.md, whose check passes unless there is a file `bad`. */
export function night(tasks, { stage = {}, defaults = {}, tools = {}, stages = [] } = {}) {
  p.install('obey', OBEY);
  p.write('../home/prompts', '');
  p.write('TODO.md', todo(...tasks));
  const coder = {
    id: 'coder',
    checks: ['! test -e bad'],
    input_template: '{user_prompt}',
    ...stage,
  };
  p.configure({ obey: { command: ['obey', '{prompt}'] }, ...tools }, [...stages, coder], {
    defaults,
    cli: 'obey',
  });
  p.commitAll();
}

const request = async (options) => ({
  ...(await p.host()),
  tasks: { file: 'TODO.md' },
  ...options,
});

export const run = async (options = {}) => runBacklog(await request(options));
export const start = async (options = {}) => startBacklog(await request(options));
export const prompts = () => p.read('../home/prompts').split('\0').slice(0, -1);
export const states = ({ tasks }) => Object.fromEntries(tasks.map(({ id, state }) => [id, state]));
export const changed = (branch) =>
  p.git('diff', '--name-only', 'main', branch).split('\n').filter(Boolean);
export const subjects = (branch) =>
  p.git('log', '--reverse', '--format=%s', `main..${branch}`).split('\n').filter(Boolean);

/** A shell line that waits until the test opens this gate. */
export const waitFor = (gate) => `until test -e "$HOME/../${gate}"; do sleep 0.05; done`;

/** Has the agent obey the last line between << and >>, which is the user's remark if there is one. */
export const obeyRemarks = () => p.install('obey', OBEY.replace('1#*<<', '1##*<<'));

/** The options of an action on one task. */
export const about = async (task, more = {}) => ({ ...(await p.host()), task, ...more });
export const fileOn = (branch, file) => p.git('show', `${branch}:${file}`);
