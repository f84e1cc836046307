import { createSupervisor } from '@cli-router/engine';
import { Holder, Repository, WorkingTree } from '@cli-router/git/internal';
import { execFileSync } from 'node:child_process';
import { afterEach } from '@jest/globals';
import { p } from '../../../test/support/project.js';

export { p };

const supervisors = [];
afterEach(() => supervisors.splice(0).forEach((supervisor) => supervisor.close()));

export function find(watch, place = {}) {
  supervisors.push(createSupervisor());
  return Repository.find(supervisors.at(-1), { cwd: p.cwd, env: p.env, ...place }, watch);
}

export const sh = (script, cwd = p.cwd) =>
  execFileSync('sh', ['-ec', script], { cwd, env: p.env, encoding: 'utf8', stdio: 'pipe' });

let made = 0;

/** Commits what the project has, and opens it. */
export async function open(watch) {
  if (!p.exists('.git')) {
    p.write('a.txt', 'one\n');
    p.commitAll();
  }
  const repository = await find(watch);
  const { git } = repository;
  const holder = new Holder(git, 'test');
  const attach = (at) => new WorkingTree(at, { scratch: `${p.root}/scratch-${made++}`, holder });
  const files = attach(git);

  /** Runs a script in a worktree that has the checkout's files, and returns what it changed. */
  const inWorktree = async (script) => {
    const start = await files.snapshot();
    const dir = `${p.root}/worktree-${made++}`;
    const worktree = repository.worktreeAt(dir);
    await worktree.checkOut(p.git('rev-parse', 'HEAD').trim());
    const tree = attach(worktree.git);
    await tree.restore(start);
    const from = await tree.snapshot();
    sh(script, dir);
    return { change: { from, to: await tree.snapshot() }, tree, dir };
  };

  /** Runs a script in the checkout, and returns what it changed. */
  const inCheckout = async (script) => {
    const from = await files.snapshot();
    sh(script);
    return { from, to: await files.snapshot() };
  };
  return { repository, git, holder, files, attach, inWorktree, inCheckout };
}
