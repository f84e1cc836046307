import fs from 'node:fs';
import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import type { Supervisor } from '@cli-router/engine/internal';
import { headOf, Repository } from '@cli-router/git/internal';
import { lock, storing } from '@cli-router/store/internal';
import type { BacklogOptions } from '../prepare/options.js';
import type { PreparedBacklog } from '../prepare/prepare.js';
import { sourceKey } from '../prepare/source.js';
import { backlogRoot, folderAt, makeBacklogRoot } from '../records/folder.js';
import { lockBacklog, type OpenBacklog } from '../records/open-backlog.js';
import type { TaskSource } from '../state/entries.js';
import { slugOf } from '../tasks/ids.js';

/** @throws {RouterError} where a backlog has no repository to work in. */
export async function requireRepository(
  supervisor: Supervisor,
  place: BacklogOptions,
  signal: AbortSignal,
): Promise<Repository> {
  const refusal = (what: string): RouterError =>
    new RouterError('usage', `A backlog needs ${what}.`);
  const repository = await Repository.find(supervisor, place, { signal });
  if (!repository) throw refusal('git, and a git repository: its work lands on a branch');
  const [head, canMerge] = await Promise.all([headOf(repository.git), repository.canMerge()]);
  if (head === undefined) throw refusal('a commit to start from, and this repository has none');
  if (!canMerge) throw refusal('git 2.38 or newer');
  return repository;
}

/** One backlog of a source is live at a time, and two starts at once must not make two of them. */
export async function lockSource(prepared: PreparedBacklog): Promise<() => void> {
  const { options, source, earlier } = prepared;
  const root = backlogRoot(options);
  makeBacklogRoot(root);
  const result = await lock(root, { runId: earlier?.id ?? '', resources: [sourceKey(source)] });
  if ('release' in result) return result.release;
  const unnamed = source.kind === 'text' ? 'from stdin' : 'for a server';
  const what = source.kind === 'file' ? `of ${source.path}` : unnamed;
  throw new RouterError('busy', `A backlog ${what} is still running.`);
}

/** The backlog that a request continues, or else a new one. */
export async function openBacklog(prepared: PreparedBacklog): Promise<OpenBacklog> {
  const { options, source, earlier, top } = prepared;
  const backlog = await lockBacklog(
    earlier ?? folderAt(makeFolder(backlogRoot(options), stemOf(source))),
  );
  try {
    const cwd = path.relative(top, options.cwd) || '.';
    if (!earlier) backlog.record({ type: 'backlog_created', source, cwd });
    return backlog;
  } catch (error) {
    backlog.close();
    throw error;
  }
}

/** A backlog's id starts with a letter, so that it never passes for a run's id. */
function stemOf(source: TaskSource): string {
  const unnamed = source.kind === 'text' ? 'stdin' : 'server';
  const name = source.kind === 'file' ? path.parse(source.path).name : unnamed;
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return `${slugOf(name.replace(/^\P{L}+/u, '') || 'tasks')}-${day}`;
}

function makeFolder(root: string, stem: string): string {
  return storing(root, () => {
    for (let n = 1; ; n++) {
      const dir = path.join(root, n === 1 ? stem : `${stem}-${n}`);
      if (fs.mkdirSync(dir, { recursive: true, mode: 0o700 }) !== undefined) return dir;
    }
  });
}
