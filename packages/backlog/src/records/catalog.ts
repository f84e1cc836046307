import path from 'node:path';
import { RouterError, type Place } from '@cli-router/core/internal';
import {
  followJob,
  isLocked,
  journalReader,
  latestFirst,
  listFolders,
  matchId,
} from '@cli-router/store/internal';
import { applyEntry, type BacklogEntry, type BacklogFact } from '../state/fold.js';
import { emptyState, type BacklogState } from '../state/state.js';
import { backlogRoot, folderAt, type BacklogFolder } from './folder.js';
import { readState } from './read-state.js';
import { restoreBacklogs } from './spare-journal.js';

/** A backlog at one moment. */
export interface Backlog extends BacklogFolder {
  readonly state: BacklogState;
  /** A router is running it. */
  readonly live: boolean;
}

/** @throws {RouterError} if its journal is damaged. */
export function readBacklog({ id, dir, top }: BacklogFolder): Backlog {
  // The lock is asked first: a router that ends in between has then written its last entry.
  const locked = isLocked(dir);
  const state = readState(dir);
  return { id, dir, top, state, live: locked && state.session !== undefined && !state.session.end };
}

/**
 * The backlogs of a repository, the latest first. One whose journal is damaged is left out,
 * and `onDamaged` is told why.
 */
export function listBacklogs(
  place: Pick<Place, 'cwd'>,
  onDamaged?: (error: RouterError, id: string) => void,
): Backlog[] {
  const root = backlogRoot(place);
  restoreBacklogs(root);
  return latestFirst(listFolders(root).map((id) => folderAt(path.join(root, id))))
    .flatMap((folder) => {
      try {
        return readBacklog(folder);
      } catch (error) {
        if (!(error instanceof RouterError)) throw error;
        onDamaged?.(error, folder.id);
        return [];
      }
    })
    .filter(({ state }) => state.session);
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
  const ids = all.map(({ id }) => id);
  const id =
    all.find((backlog) => taskFileOf(backlog) === file)?.id ?? matchId(ids, wanted, 'Backlog');
  return all.find((backlog) => backlog.id === id);
}

/** The absolute path of its task file, if its tasks come from one. */
export function taskFileOf({ top, state }: Pick<Backlog, 'top' | 'state'>): string | undefined {
  return state.source.kind === 'file' ? path.resolve(top, state.source.path) : undefined;
}

/** The absolute path of the folder in which it was last started. */
export function startedIn({ top, state }: Backlog): string {
  return path.resolve(top, state.session?.cwd ?? state.cwd);
}

/** Every entry of a backlog so far, and then each new one until its router is gone. */
export function watchBacklog(
  { dir }: BacklogFolder,
  { signal }: { readonly signal?: AbortSignal | undefined } = {},
): AsyncGenerator<BacklogEntry> {
  return followJob(dir, journalReader<BacklogFact>(dir), signal);
}

/** Resolves with the backlog once `isReached` holds for it, no router has it, or `signal` aborts. */
export async function awaitBacklog(
  folder: BacklogFolder,
  isReached: (backlog: Backlog) => boolean,
  signal?: AbortSignal,
): Promise<Backlog> {
  const read = journalReader<BacklogFact>(folder.dir);
  const state = emptyState();
  const catchUp = (): Backlog[] => [
    { ...folder, state: read().reduce(applyEntry, state), live: true },
  ];
  for await (const backlog of followJob(folder.dir, catchUp, signal)) if (isReached(backlog)) break;
  return readBacklog(folder);
}

/**
 * The ids of the runs whose tasks may go on, or whose work is neither merged nor discarded.
 * `undefined` if a backlog cannot be read, since any task's run may then be needed.
 */
export function runsInUse(place: Pick<Place, 'cwd'>): Set<string> | undefined {
  const damaged: string[] = [];
  const backlogs = listBacklogs(place, (_, id) => damaged.push(id));
  if (damaged.length > 0) return undefined;
  const open = backlogs.flatMap(({ state, live }) =>
    [...state.tasks.values()].filter(
      ({ progress, work, branch, reworks }) =>
        live ||
        (work ?? reworks) !== undefined ||
        (state.branch && (progress === 'landed' || (progress !== 'merged' && branch))),
    ),
  );
  return new Set(open.flatMap(({ runs }) => runs.map(({ id }) => id)));
}
