// The folders in which routers have worked on this machine, for `status --all`.
import fs from 'node:fs';
import { digest, type Config, type Place } from '@cli-router/core/internal';
import { runRoot } from './catalog.js';
import { EntryFolder } from './entry-folder.js';

export interface KnownProject {
  readonly cwd: string;
  /** Where its runs are saved, so that no config has to be found and loaded. */
  readonly run_dir: string;
}

/** A key is its entry's digest, so what was read once stays true. The sandbox asks for every process. */
const readByKey = new Map<string, KnownProject>();

export function rememberProject(config: Config, place: Place): void {
  const projects = new EntryFolder('projects', place);
  const project = { format_version: 1, cwd: place.cwd, run_dir: runRoot(config, place) };
  const key = digest(`${JSON.stringify(project)}\n`, 32);
  try {
    if (!projects.get(key)) projects.set(key, project);
  } catch {
    // A home that is read-only is no reason to stop.
  }
}

/** The projects whose folder is there now. One that is gone may be on a disk that comes back. */
export function listProjects(place: Place): KnownProject[] {
  const projects = new EntryFolder<Partial<KnownProject>>('projects', place);
  return projects.keys().flatMap((key) => {
    const { cwd, run_dir } = readByKey.get(key) ?? projects.get(key) ?? {};
    if (!cwd || !run_dir) return [];
    readByKey.set(key, { cwd, run_dir });
    return fs.existsSync(cwd) ? { cwd, run_dir } : [];
  });
}
