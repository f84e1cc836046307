import fs from 'node:fs';
import { beforeEach, describe, expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { turnSandboxOff } from '../../src/sandbox/choose.js';

const BROKEN = 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1';
/** Confines nothing, and refuses to run inside itself. */
const FLAT =
  'while [ "$1" != -- ]; do shift; done; shift; case $1 in */bwrap) exit 1;; esac; exec "$@"';

function installBwrap(script) {
  fs.rmSync(`${p.env.PATH}/bwrap`, { force: true });
  p.install('bwrap', `#!/bin/sh\n${script}\n`);
}

(process.platform === 'linux' ? describe : describe.skip)('where no sandbox works', () => {
  beforeEach(() => {
    delete p.env.CLI_ROUTER_SANDBOX;
    installBwrap(BROKEN);
    p.oneStage({ acts: [{ write: { made: '' } }] });
    p.write('TODO.md', '- [ ] One\n');
    p.commitAll();
  });

  test.each([
    [['backlog', 'TODO.md']],
    [['backlog', 'TODO.md', '--detach']],
    [['run', 'task', '--detach']],
  ])('%j is refused before anything starts', async (args) => {
    const { exit_code, error } = await p.json(args);
    expect([exit_code, p.calls(), p.runs()]).toEqual([2, [], []]);
    expect(error).toMatch(/uid map: Permission denied[^]*user namespace[^]*--no-sandbox/);
  });

  test('a backlog runs with --no-sandbox, and its report says so', async () => {
    expect(await p.json(['backlog', 'TODO.md', '--no-sandbox'])).toMatchObject({
      exit_code: 0,
      sandbox: null,
    });
    expect((await p.run(['report'])).stdout).toMatch(/no\s+sandbox/);
  });

  test("a choice in the user's config counts beside the project's own", async () => {
    await turnSandboxOff(p);
    expect(await p.json(['backlog', 'TODO.md'])).toMatchObject({ exit_code: 0, sandbox: null });
  });

  test('a plain run of a built-in provider goes on, unless the sandbox is required', async () => {
    p.agent('claude');
    const run = (env) => p.json(['run', 'task', '--cli', 'claude'], { env });
    p.configure({}, [{ id: 's' }]);
    expect(await run({})).toMatchObject({ exit_code: 0, sandbox: null });
    expect(await run({ CLI_ROUTER_SANDBOX: 'required' })).toMatchObject({ exit_code: 2 });
  });

  test('a mistyped mode does not pass for off', async () => {
    const { error } = await p.json(['backlog', 'TODO.md'], { env: { CLI_ROUTER_SANDBOX: 'of' } });
    expect(error).toContain('must be one of auto, required, off');
  });

  test('doctor gives the cause and the fix', async () => {
    const { sandbox, warnings } = await p.json(['doctor']);
    expect([sandbox, warnings]).toEqual([null, [expect.stringMatching(/uid map.*--no-sandbox/)]]);
  });

  test.each([
    ['does not nest', FLAT, 'danger-full-access'],
    ['is missing', BROKEN, 'workspace-write'],
  ])("codex's flag, where ours %s", async (_, bwrap, flag) => {
    installBwrap(bwrap);
    p.agent('codex');
    p.configure({}, [{ id: 's', cli: 'codex' }]);
    await p.run(['run', 'task']);
    expect(p.calls('codex')[0].args.join(' ')).toContain(`--sandbox ${flag}`);
  });
});
