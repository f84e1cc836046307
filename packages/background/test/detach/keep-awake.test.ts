import { keepAwake } from '@cli-router/background/internal';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';

/** Grants only what `allowed` matches, and leaves at once so that the test can end. */
const inhibitor = (allowed) =>
  p.install(
    'systemd-inhibit',
    `#!/bin/sh\necho "$1" >> "$HOME/asked"\ncase "$1" in ${allowed}) echo ;; *) echo 'Access denied' >&2; exit 1 ;; esac\n`,
  );

test('where sleep may not be blocked, as over SSH, idling is', async () => {
  inhibitor('--what=idle');
  expect([await keepAwake(p), p.read('../home/asked')]).toEqual([
    undefined,
    '--what=idle:sleep\n--what=idle\n',
  ]);
});

test('a refusal of both is a warning', async () => {
  inhibitor('nothing');
  expect(await keepAwake(p)).toMatch(/may go to sleep.*Access denied/);
});

test('a system that has no way is not warned of', async () => {
  expect(await keepAwake(p)).toBeUndefined();
});
