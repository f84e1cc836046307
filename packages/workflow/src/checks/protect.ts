import fs from 'node:fs';
import path from 'node:path';
import type { GraphNode } from '@cli-router/core/internal';
import { changedFiles, sizeAt, reversed, without } from '@cli-router/git/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import { protectedGlobs } from '../prepare/guards.js';
import { listFiles } from '../state/failure.js';
import { hasPassed, idOf, isAttemptOf, sinceStart, type RunState } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import { globMatcher } from './globs.js';

type ProtectContext = Uses<'host' | 'journal'>;

/** Puts back the protected files that a stage changed. Returns what is wrong, if it changed any. */
export async function putBackProtected(
  { host, journal }: ProtectContext,
  node: GraphNode,
  { tree, place }: Workspace,
): Promise<string | undefined> {
  const globs = protectedGlobs(node.stage, host.config);
  const attempts = guardedAttempts(journal.state, node);
  const start = attempts.find(({ trees }) => trees)?.trees?.from;
  if (!tree || globs.length === 0 || start === undefined) return undefined;
  const { git } = tree;
  const prefix = path.relative(git.cwd, fs.realpathSync(place.cwd)).replaceAll(path.sep, '/');
  const isProtected = await globMatcher(globs, prefix);
  const [done, logs] = [new Set<string>(), new Set<string>()];

  // The newest first, since each attempt began where the one before it ended.
  for (const attempt of attempts.toReversed()) {
    const { trees, changes, restored, put_back, artifacts } = attempt;
    if (!trees || restored || put_back || !changes?.files.some(isProtected)) continue;
    const [all, since] = await Promise.all([
      changedFiles(git, trees),
      changedFiles(git, { from: start, to: trees.from }),
    ]);
    const isNew = (file: string): boolean =>
      [...since, ...all].find((entry) => entry.path === file)?.status === 'added';
    const files = changes.files.filter((file) => isProtected(file) && !isNew(file));
    if (files.length === 0) continue;
    const others = changes.files.filter((file) => !files.includes(file));
    journal.record({ type: 'files_refused', id: idOf(attempt), files });
    const clashes = await tree.apply(reversed(await without(git, trees, others)));
    if (clashes.length > 0) {
      const { run_id, request } = journal.state;
      // A task's run goes on only with its backlog.
      const advice = request.in_worktree
        ? ''
        : ` To go on with the files as they are: cli-router resume ${run_id} --from ${node.stage.id}`;
      return `it changed ${listFiles(files)}. Nothing was put back, since that clashes with later edits to ${listFiles(clashes)}.${advice}`;
    }
    journal.record({ type: 'files_put_back', id: idOf(attempt), files });
    for (const file of files) done.add(file);
    logs.add(artifacts.diff ?? '');
  }
  if (done.size === 0) return undefined;
  return `it changed ${listFiles([...done])}, which must stay as they are and were put back. The edits are kept in ${[...logs].join(', ')}`;
}

/** Those since the stage began, and any that went unchecked before `resume --from` began it again. */
function guardedAttempts(state: RunState, node: GraphNode): AttemptRecord[] {
  const own = state.attempts.filter((attempt) => isAttemptOf(attempt, node));
  const earlier = own.slice(0, own.length - sinceStart(state, node).length);
  return own.slice(earlier.findLastIndex((attempt) => hasPassed(attempt) || attempt.checks) + 1);
}

/** Git cannot see a change to a file that it ignores. */
export async function warnOfUnprotected(
  { host, journal }: ProtectContext,
  { stage }: GraphNode,
  { tree, place }: Workspace,
): Promise<void> {
  for (const glob of tree ? protectedGlobs(stage, host.config) : []) {
    const file = path.resolve(place.cwd, glob);
    if (!tree || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    const name = path.relative(tree.git.cwd, fs.realpathSync(file)).replaceAll(path.sep, '/');
    if ((await sizeAt(tree.git, await tree.snapshot(), name)) === undefined)
      journal.warn(`${glob} cannot be protected, since git ignores it`);
  }
}
