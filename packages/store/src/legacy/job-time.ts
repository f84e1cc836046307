import fs from 'node:fs';
import path from 'node:path';
import { journalPath } from '../job/journal.js';
import { readManifestHead } from '../manifest.js';
import { startOfRun } from '../run-folder.js';

/** When a job of an older release was last at work, in milliseconds since 1970; 0 if nothing tells. */
export function lastActiveByClock(dir: string): number {
  const head = readManifestHead(dir);
  const times = [
    Date.parse(head?.finished_at ?? ''),
    fs.statSync(journalPath(dir), { throwIfNoEntry: false })?.mtimeMs,
    Date.parse(head?.started_at ?? ''),
    // The Python release wrote no time but the folder's name.
    startOfRun(path.basename(dir)),
  ];
  return times.find(Boolean) ?? 0;
}
