import { areStored } from '@cli-router/git/internal';
import { expect, test } from '@jest/globals';
import { open, p, sh } from './open.js';

test('a snapshot outlives gc, and is not sent by a mirror push', async () => {
  const { git, inCheckout } = await open();
  const { to } = await inCheckout('echo password > untracked');
  sh(`git -c gc.reflogExpire=1.second -c gc.reflogExpireUnreachable=1.second gc -q --prune=now; git fsck
    git init -q --bare ../mirror; git push -q --mirror ../mirror`);
  const sent = sh('git cat-file --batch-all-objects --batch', p.path('../mirror'));
  expect([await areStored(git, [to]), sent.includes('password')]).toEqual([true, false]);
});
