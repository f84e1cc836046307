// The folders in which routers have worked on this machine, for `status --all`.
import fs from 'node:fs';
import path from 'node:path';
import { digest, resolvePath, type Config, type Place } from '@cli-router/core/internal';
import { runRoot } from './catalog.js';
import { jsonFilesIn, readJsonLines } from './json-lines.js';
import { replaceFile } from './replace-file.js';

const FOLDER = '~/.cli-router/projects';

export interface KnownProject {
  readonly cwd: string;
  /** Where its runs are saved, so that no config has to be found and loaded. */
  readonly run_dir: string;
}

/** Each project has a file, so simultaneous routers lose none. */
export function rememberProject(config: Config, place: Place): void {
  const text = `${JSON.stringify({ format_version: 1, cwd: place.cwd, run_dir: runRoot(config, place) })}\n`;
  const file = path.join(resolvePath(FOLDER, place), `${digest(text, 32)}.json`);
  try {
    if (!fs.existsSync(file)) replaceFile(file, text);
  } catch {
    // A home that is read-only is no reason to stop.
  }
}

/** The projects whose folder is there now. One that is gone may be on a disk that comes back. */
export function listProjects(place: Place): KnownProject[] {
  return jsonFilesIn(resolvePath(FOLDER, place))
    .flatMap((file) => readJsonLines(file) as Partial<KnownProject>[])
    .flatMap(({ cwd, run_dir }) => (cwd && run_dir && fs.existsSync(cwd) ? { cwd, run_dir } : []));
}
