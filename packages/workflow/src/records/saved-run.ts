import fs from 'node:fs';
import path from 'node:path';
import { messageOf, resolvePath, RouterError, type Place } from '@cli-router/core/internal';
import {
  journalPath,
  journalReader,
  listFolders,
  lock,
  manifestPath,
  readJournal,
  readManifest,
  readManifestHead,
  RunFolder,
  startOfRun,
  sweepLocks,
  type SavedManifest,
} from '@cli-router/store/internal';
import { applyEntry, foldEntries, type RunEntry, type RunFact } from '../state/fold.js';
import { manifestOf } from '../state/manifest.js';
import type { RunState } from '../state/run-state.js';

/**
 * The fold of a run's journal, live or not; `undefined` if it has none.
 * @throws {RouterError} if the journal is damaged.
 */
export function readRunState(dir: string): RunState | undefined {
  const { entries } = readJournal<RunFact>(dir);
  try {
    return foldEntries(entries);
  } catch (cause) {
    const message = `Cannot read ${journalPath(dir)}: ${messageOf(cause)}`;
    throw new RouterError('storage', message, { cause });
  }
}

/** Returns a function that gives the entries since its last call, each with the state after it. */
export function runReader(dir: string): () => { entry: RunEntry; state: RunState }[] {
  const read = journalReader<RunFact>(dir);
  let state: RunState | undefined;
  return () => read().map((entry) => ({ entry, state: (state = applyEntry(state, entry)) }));
}

/** A run as any release saved it: from its journal if that can be read, else from `run.yaml`. */
export function readSavedRun(dir: string): SavedManifest | undefined {
  return fromJournal(dir) ?? readManifest(dir);
}

/** Enough to list a run. The head of `run.yaml` will do if it is whole and the run has stopped. */
export function readSavedHead(
  dir: string,
  head: SavedManifest | undefined = readManifestHead(dir),
): SavedManifest | undefined {
  return head && 'branch' in head && head.status !== 'running' ? head : (fromJournal(dir) ?? head);
}

/** A run's whole prompt, still redacted. */
export function savedPrompt(
  dir: string,
  { request, user_prompt = '' }: Pick<SavedManifest, 'request' | 'user_prompt'>,
): string {
  const file = request?.prompt_file && path.join(dir, request.prompt_file);
  return file && fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : user_prompt;
}

function fromJournal(dir: string): SavedManifest | undefined {
  try {
    const state = readRunState(dir);
    return state && manifestOf(state);
  } catch (error) {
    if (error instanceof RouterError) return undefined;
    throw error;
  }
}

/** Holding this lock is what makes a run live. */
export async function lockRun(folder: Pick<RunFolder, 'dir' | 'id'>): Promise<() => void> {
  const { dir, id } = folder;
  const result = await lock(dir, { runId: id, resources: ['run'] });
  if ('rival' in result) throw new RouterError('busy', `Run ${id} is still running.`);
  if (folder instanceof RunFolder) folder.keep(path.basename(result.file));
  return result.release;
}

/** A router that was killed before it saved anything leaves a lock that no resume will take up. */
export function sweepUnsavedRuns(root: string): void {
  for (const id of listFolders(root)) {
    const dir = path.join(root, id);
    if (startOfRun(id) === undefined || hasRecords(dir)) return;
    try {
      sweepLocks(dir);
    } catch {
      // In a shared `run_dir` it may be another user's folder, which must not stop this run.
    }
  }
}

/** Whether a run ever started in this folder, even if what it wrote can no longer be read. */
export function hasRecords(dir: string): boolean {
  const journal = fs.statSync(journalPath(dir), { throwIfNoEntry: false });
  return Boolean(journal?.size) || fs.existsSync(manifestPath(dir));
}

/** Where runs lock plan files, whatever their `run_dir`. */
export function planLocksDir(place: Place): string {
  return resolvePath('~/.cli-router/locks', place);
}
