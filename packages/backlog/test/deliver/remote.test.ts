import { createSupervisor } from '@cli-router/engine';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { repositoryAt } from '../../src/deliver/remote.js';

test.each([
  ['https://github.com/me/app', 'github.com/me/app'],
  ['https://x:secret@git.example.com/me/app.js.git/', 'git.example.com/me/app.js'],
  ['git@github.com:me/app.git', 'github.com/me/app'],
  ['ssh://git@ssh.github.com:443/me/app.git', 'github.com/me/app'],
  ['work:me/app', 'github.com/me/app'],
  ['/srv/git/app.git', undefined],
  ['../me/app', undefined],
])('the remote %s is %s to gh', async (url, repository) => {
  p.install('ssh', '#!/bin/sh\ntest "$2" = work && echo hostname github.com\n');
  const supervisor = createSupervisor();
  const found = await repositoryAt(url, { cwd: p.cwd, env: p.env, supervisor });
  supervisor.close();
  expect(found).toBe(repository);
});
