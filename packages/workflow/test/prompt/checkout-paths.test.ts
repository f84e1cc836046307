import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';

test("a task's paths lead to the worktree, and a file that only the checkout has is copied", async () => {
  p.oneStage({
    acts: [{ sh: 'cat "${1##* }" > copied' }],
    stage: { input_template: '{user_prompt}' },
  });
  p.write('lib.js', '');
  p.write('.gitignore', 'notes.md\n');
  p.commitAll();
  p.write('notes.md', 'my notes');
  const task = `At ${p.cwd}/lib.js:1, (${p.cwd}). Not ${p.cwd}-old/a. See ${p.cwd}/notes.md`;
  const { branch } = await p.json(['run', task, '--worktree']);

  const [{ cwd, args }] = p.calls();
  expect(args[0]).toContain(`At ${cwd}/lib.js:1, (${cwd}). Not ${p.cwd}-old/a. See ${cwd}/`);
  expect(p.git('diff', '--name-only', 'main', branch)).toBe('copied\n');
  expect(p.git('show', `${branch}:copied`)).toBe('my notes');
});
