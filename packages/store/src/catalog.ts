import fs from 'node:fs';
import path from 'node:path';
import {
  codeOf,
  messageOf,
  resolvePath,
  RouterError,
  type Config,
  type Place,
} from '@cli-router/core/internal';
import { matchId } from './job/find.js';
import { latestFirst, orderOf } from './job/order.js';
import { readManifestHead } from './manifest.js';
import type { SavedManifest } from './records.js';
import { startOfRun } from './run-folder.js';

const WIDEST_ZONE_GAP_MS = 26 * 3_600_000;

export function runRoot(config: Config, place: Place): string {
  return resolvePath(config.defaults.runDir, place);
}

/** A run's folder, and the head of its manifest if that can be read. */
export interface ListedRun {
  readonly id: string;
  readonly head: SavedManifest | undefined;
}

/** The runs under `root`, the last to start first. */
export function listRunHeads(root: string, limit = Infinity): ListedRun[] {
  const names = listFolders(root);
  // A name is in local time, so only one near the last that we need can belong before it.
  const oldest = (startOfRun(names[limit - 1] ?? '') ?? -Infinity) - WIDEST_ZONE_GAP_MS;
  const runs = names
    .filter((id, index) => index < limit || (startOfRun(id) ?? -Infinity) >= oldest)
    .map((id) => {
      const dir = path.join(root, id);
      const head = readManifestHead(dir);
      const named = startOfRun(id);
      const start =
        named === undefined ? 0 : (orderOf(dir)?.first ?? Date.parse(head?.started_at ?? ''));
      return { id, head, named, start };
    });
  // A name has whole seconds, so a run that cannot be read stays after the others of its second.
  for (const [at, run] of [...runs.entries()].reverse()) {
    const before = runs[at + 1];
    if (Number.isNaN(run.start))
      run.start = before && before.named === run.named ? before.start : (run.named ?? 0);
  }
  return runs.sort((a, b) => b.start - a.start).slice(0, limit);
}

/** The folders under `root`, newest first. */
export function listRunIds(root: string): string[] {
  return listRunHeads(root).map(({ id }) => id);
}

/** The folders under `root` by their names alone, newest first. It opens none of them. */
export function listFolders(root: string): string[] {
  try {
    return fs
      .readdirSync(root, { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => ({ name, order: sortKey(name) }))
      .sort((a, b) => (a.order < b.order ? 1 : -1))
      .map(({ name }) => name);
  } catch (cause) {
    if (codeOf(cause) === 'ENOENT') return [];
    throw new RouterError('storage', `Cannot read ${root}: ${messageOf(cause)}`, { cause });
  }
}

/** Pads the number that tells apart the runs of one second, and puts foreign folders last. */
function sortKey(name: string): string {
  if (startOfRun(name) === undefined) return `0${name}`;
  return `1${name.slice(0, 19)}${name.slice(20).padStart(9, '0')}`;
}

/** Finds a run by its id, a unique prefix of it, or `latest`. */
export function findRunId(root: string, wanted: string): string {
  const id =
    wanted === 'latest' ? latestRuns(root)[0]?.id : matchId(listFolders(root), wanted, 'Run');
  if (id === undefined) throw new RouterError('usage', `No run matches '${wanted}' in ${root}.`);
  return id;
}

/** The runs under `root`, the last to be at work first. */
export function latestRuns(root: string): { id: string; dir: string }[] {
  return latestFirst(listFolders(root).map((id) => ({ id, dir: path.join(root, id) })));
}
