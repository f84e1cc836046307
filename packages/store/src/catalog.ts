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
import { readManifestHead } from './manifest.js';
import type { SavedManifest } from './records.js';

const RUN_ID = /^(\d{4}-\d\d-\d\d)T(\d\d)-(\d\d)-(\d\d)(?:-\d+)?$/;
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
      const [head, named] = [readManifestHead(path.join(root, id)), startOfRun(id)];
      const start = named === undefined ? 0 : Date.parse(head?.started_at ?? '');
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
  return RUN_ID.test(name) ? `1${name.slice(0, 19)}${name.slice(20).padStart(9, '0')}` : `0${name}`;
}

/** The time in a run's id; `undefined` for a folder that the router did not name. */
export function startOfRun(id: string): number | undefined {
  return RUN_ID.test(id) ? Date.parse(id.replace(RUN_ID, '$1T$2:$3:$4')) : undefined;
}

/** Finds a run by its id, a unique prefix of it, or `latest`. */
export function findRunId(root: string, wanted: string): string {
  const ids = listFolders(root);
  if (ids.includes(wanted)) return wanted;
  const matches =
    wanted === 'latest'
      ? listRunHeads(root, 1).map(({ id }) => id)
      : ids.filter((id) => id.startsWith(wanted));
  const [match, ...others] = matches;
  if (match === undefined) throw new RouterError('usage', `No run matches '${wanted}' in ${root}.`);
  if (others.length === 0) return match;
  const shown = matches.slice(0, 5).join(', ') + (matches.length > 5 ? ' and more' : '');
  throw new RouterError('usage', `Run id '${wanted}' is ambiguous: ${shown}.`);
}
