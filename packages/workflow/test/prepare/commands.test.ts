import { expect, test } from '@jest/globals';
import { claudeResult, p } from '../../../../test/support/project.js';

function project(...edits) {
  const answers = [{}, ...edits].map((act) => ({ readStdin: true, out: claudeResult(), ...act }));
  p.agent('claude', ...answers);
  p.install('make', '#!/bin/sh\ntest "$1" = test && ! test -e bad\n');
  p.write('Makefile', 'test:\nlint:\n');
  p.commitAll();
}

test("a run with no config is held to the project's tests, but not to a lint that was red", async () => {
  project({ write: { bad: '' } });
  const { exit_code, error, warnings } = await p.json(['run', 'x']);
  expect([exit_code === 0, error]).toEqual([false, expect.stringContaining("'make test'")]);
  expect(warnings).toContain("'make lint' already fails, so it is left out of the checks");
  expect(p.calls('claude')[1].stdin).not.toContain('make lint');
});

test('an agent that deletes the test target does not lose the check by a resume', async () => {
  project({ write: { bad: '', Makefile: '' }, exit: 1 }, {});
  await p.run(['run', 'x']);
  expect((await p.json(['resume'])).error).toContain("'make test'");
});

test('a dry run says where each command comes from', async () => {
  project();
  const { stdout } = await p.run(['run', '--dry-run', '--check', 'true', '--setup', 'make deps']);
  expect(stdout.split('\n').slice(-5, -1)).toEqual([
    'setup: make deps (from --setup)',
    'check: make test (from Makefile)',
    'check: make lint (from Makefile)',
    'check: true (from --check)',
  ]);
});
