import { cpSync, existsSync } from 'node:fs';
import path from 'node:path';
import { fromRoot, ROOT } from '../build/files.mjs';
import { folder, run } from './sandbox.mjs';

/** A new repository with the checkout's files as they are now, and nothing installed or built. */
export function freshRepository() {
  const cwd = folder('repository');
  const list = ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const file of run(list, { cwd: ROOT }).stdout.split('\0')) {
    if (file && existsSync(fromRoot(file))) cpSync(fromRoot(file), path.join(cwd, file));
  }

  const env = { PATH: process.env.PATH, HOME: folder('home'), CLI_ROUTER_SANDBOX: 'off' };
  const git = ['git', '-c', 'user.name=Trial', '-c', 'user.email=trial@example.com'];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Snapshot']]) {
    run([...git, ...args], { cwd, env });
  }
  return cwd;
}
