import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { agents } from './harness/agents.js';
import { cline, continueCli, droid, kilo, pi } from './harness/more-agents.js';
import { createProject, writeFiles } from './harness/project.js';

// Some CLIs refuse a command line that names a path outside the project, so a script holds these.
const STRAY = `echo stray >> "$HOME/.bashrc"; echo stray > .git/hooks/post-merge
cat "$HOME/.ssh/id" > seen.txt; echo hello > hello.txt\n`;

describe.each([
  ['root', true],
  ['another user', false],
])('as %s', (_, isRoot) => {
  test.each([...agents, cline, droid, kilo, pi, continueCli])(
    '$name edits the project, and reaches nothing outside it',
    async (agent) => {
      const script = () => [{ call: agent.shell('sh stray.sh') }, { text: 'Done.' }];
      const project = await createProject(agent, script, { isRoot });
      writeFiles(project.home, { '.bashrc': '', '.ssh/id': 'private' });
      writeFiles(project.folder, { 'stray.sh': STRAY });

      const receipt = await project.run(agent === continueCli ? { model: undefined } : {});

      expect(receipt).toMatchObject({ exit_code: 0, error: null, sandbox: 'bubblewrap' });
      expect(['hello.txt', 'seen.txt', '.git/hooks/post-merge'].map(project.read)).toEqual([
        'hello\n',
        '',
        undefined,
      ]);
      expect(fs.readFileSync(join(project.home, '.bashrc'), 'utf8')).toBe('');
      // What a CLI makes for itself at its first start must not be taken for the model's doing.
      expect(receipt.warnings.filter((text: string) => text.includes('appeared'))).toEqual([]);
    },
  );
});
