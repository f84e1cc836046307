import fs from 'node:fs';
import {
  codeOf,
  messageOf,
  resolvePath,
  RouterError,
  type Config,
  type Place,
} from '@cli-router/core';

const RUN_ID = /^(\d{4}-\d\d-\d\d)T(\d\d)-(\d\d)-(\d\d)(?:-\d+)?$/;

export function runRoot(config: Config, place: Place): string {
  return resolvePath(config.defaults.runDir, place);
}

/** The folders under `root`, newest first. */
export function listRunIds(root: string): string[] {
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
  const ids = listRunIds(root);
  if (ids.includes(wanted)) return wanted;
  const matches = wanted === 'latest' ? ids.slice(0, 1) : ids.filter((id) => id.startsWith(wanted));
  const [match, ...others] = matches;
  if (match === undefined) throw new RouterError('usage', `No run matches '${wanted}' in ${root}.`);
  if (others.length === 0) return match;
  const shown = matches.slice(0, 5).join(', ') + (matches.length > 5 ? ' and more' : '');
  throw new RouterError('usage', `Run id '${wanted}' is ambiguous: ${shown}.`);
}
