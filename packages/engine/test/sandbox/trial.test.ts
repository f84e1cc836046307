import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { findSandbox } from '../../src/index.js';
import { setUp } from '../harness.js';

const { folder, file, env } = setUp();
const tryWith = (script) => {
  fs.writeFileSync(file('bwrap'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return findSandbox({ cwd: folder, env });
};

(process.platform === 'linux' ? describe : describe.skip)('on Linux', () => {
  test('names the package if bubblewrap is missing', async () => {
    expect(await findSandbox({ cwd: folder, env: { PATH: file('empty') } })).toEqual({
      cause: 'bubblewrap is not installed',
      fix: expect.stringContaining('bubblewrap'),
    });
  });

  test("gives bubblewrap's own words if it cannot start", async () => {
    expect(
      await tryWith('echo "bwrap: setting up uid map: Permission denied" >&2; exit 1'),
    ).toEqual({
      cause: 'bwrap: setting up uid map: Permission denied',
      fix: expect.stringContaining('user namespace'),
    });
  });

  test('tells a sandbox that works from one that also nests', async () => {
    expect(await tryWith('exit 0')).toMatchObject({ name: 'bubblewrap', canNest: true });
    expect(await tryWith('case "$*" in */bwrap*) exit 1;; esac')).toMatchObject({ canNest: false });
  });
});
