import fs from 'node:fs';
import path from 'node:path';
import { RouterError, type Place } from '@cli-router/core/internal';
import { followJournal, listFolders, readJournal } from '@cli-router/store/internal';
import { isLocked } from '@cli-router/workflow/internal';
import type { BacklogEntry, BacklogFact } from '../state/fold.js';
import { foldBacklog } from '../state/fold.js';
import type { BacklogState } from '../state/state.js';

/** Where a backlog's records are. */
export interface BacklogFolder {
  readonly id: string;
  readonly dir: string;
  /** The top of its repository. Paths in its state are relative to this. */
  readonly top: string;
}

/** A backlog at one moment. */
export interface Backlog extends BacklogFolder {
  readonly state: BacklogState;
  /** A router is running it. */
  readonly live: boolean;
}

const ROOT = path.join('.cli-router', 'backlogs');

/** Backlogs belong to the repository, from whichever of its folders they are started or sought. */
export function backlogRoot({ cwd }: Pick<Place, 'cwd'>): string {
  const start = path.resolve(cwd);
  for (let dir = start; ; dir = path.dirname(dir)) {
    if (fs.existsSync(path.join(dir, '.git'))) return path.join(dir, ROOT);
    if (dir === path.dirname(dir)) return path.join(start, ROOT);
  }
}

export function folderAt(dir: string): BacklogFolder {
  return { id: path.basename(dir), dir, top: path.resolve(dir, '..', '..', '..') };
}

/** @throws {RouterError} if its journal is damaged. */
export function readBacklog({ id, dir, top }: BacklogFolder): Backlog {
  // Asked first: a router that ends in between has then written its last entry.
  const locked = isLocked(dir);
  const state = foldBacklog(readJournal<BacklogFact>(dir).entries);
  return { id, dir, top, state, live: locked && state.session !== undefined && !state.session.end };
}

/**
 * The backlogs of a repository, the last to start first. One whose journal is damaged is left out,
 * and `onDamaged` is told why.
 */
export function listBacklogs(
  place: Pick<Place, 'cwd'>,
  onDamaged?: (error: RouterError, id: string) => void,
): Backlog[] {
  const root = backlogRoot(place);
  const start = ({ state }: Backlog): number => Date.parse(state.session?.startedAt ?? '');
  return listFolders(root)
    .flatMap((id) => {
      try {
        return readBacklog(folderAt(path.join(root, id)));
      } catch (error) {
        if (!(error instanceof RouterError)) throw error;
        onDamaged?.(error, id);
        return [];
      }
    })
    .filter(({ state }) => state.session)
    .sort((a, b) => start(b) - start(a));
}

/**
 * By its id, a unique prefix of it, or its task file. With none, the live one or else the newest.
 * `undefined` if there is no such backlog, so that the caller can look for a run instead.
 * @throws {RouterError} if the prefix fits several.
 */
export function findBacklog(place: Pick<Place, 'cwd'>, wanted?: string): Backlog | undefined {
  const all = listBacklogs(place, (error, id) => {
    if (id === wanted) throw error;
  });
  if (wanted === undefined || wanted === 'latest') return all.find(({ live }) => live) ?? all[0];
  const file = path.resolve(place.cwd, wanted);
  const exact = all.find((backlog) => backlog.id === wanted || taskFileOf(backlog) === file);
  const matches = exact ? [exact] : all.filter(({ id }) => id.startsWith(wanted));
  if (matches.length <= 1) return matches[0];
  const ids = matches.map(({ id }) => id).join(', ');
  throw new RouterError('usage', `Backlog id '${wanted}' is ambiguous: ${ids}.`);
}

/** The absolute path of its task file, if its tasks come from one. */
export function taskFileOf({ top, state }: Pick<Backlog, 'top' | 'state'>): string | undefined {
  return state.source.kind === 'file' ? path.resolve(top, state.source.path) : undefined;
}

/** Every entry of a backlog so far, and then each new one until its router is gone. */
export function watchBacklog(
  { dir }: BacklogFolder,
  { signal }: { readonly signal?: AbortSignal | undefined } = {},
): AsyncGenerator<BacklogEntry> {
  return followJournal<BacklogFact>(dir, { isLive: () => isLocked(dir), signal });
}
