// No commit or snapshot has the files that git ignores, so a worktree keeps its own account of them.
import type { Stats } from 'node:fs';
import { namesIn, statOf } from '@cli-router/git/internal';

const PACKAGE_FOLDERS = new Set(['node_modules', '.venv', 'venv', 'vendor']);

/** The tools that keep these notice for themselves when a source has changed. */
const CACHE_FOLDERS = new Set(['.cache', '.gradle', '.vite', '.vite-temp', '.turbo']);
const CACHE_MARKERS = ['CACHEDIR.TAG', 'CMakeCache.txt', 'meson-private'];

const FOLDER = 'folder';
const CACHE = 'cache';

/** Each is a path from the top. Nothing inside a cache is looked at. */
export interface Differences {
  /** A folder that is all new is one entry, which ends in a slash. */
  readonly added: string[];
  readonly changed: string[];
  readonly missing: string[];
}

/** How the ignored files of a worktree stood at one time. */
export class IgnoredFiles {
  readonly #top: string;
  readonly #stamps = new Map<string, string>();

  /** `names` are the topmost of them, as git lists those. */
  constructor(top: string, names: readonly string[] = []) {
    this.#top = top;
    this.#walk(names, (name, stamp) => this.#stamps.set(name, stamp).has(name));
  }

  compare(names: readonly string[]): Differences {
    const added: string[] = [];
    const changed: string[] = [];
    const unseen = new Map(this.#stamps);
    this.#walk(names, (name, stamp) => {
      const known = this.#stamps.get(name);
      unseen.delete(name);
      if (known === stamp || stamp === CACHE) return true;
      if (known === undefined) added.push(stamp === FOLDER ? `${name}/` : name);
      else changed.push(name);
      return false;
    });
    const missing = [...unseen].flatMap(([name, stamp]) => (stamp === FOLDER ? [] : name));
    return { added, changed, missing };
  }

  /** `visit` says whether to look inside a folder. */
  #walk(names: readonly string[], visit: (name: string, stamp: string) => boolean): void {
    for (const name of names.map((entry) => entry.replace(/\/$/, ''))) {
      const stats = statOf(this.#top, name);
      if (!stats) continue;
      const inside = stats.isDirectory() ? readableNames(this.#top, name) : undefined;
      const stamp = inside ? (isCache(name, inside) ? CACHE : FOLDER) : stampOf(stats);
      if (visit(name, stamp) && stamp === FOLDER)
        this.#walk(inside?.map((child) => `${name}/${child}`) ?? [], visit);
    }
  }
}

/** Whether a package manager installs it. */
export function isInstalled(file: string): boolean {
  return file.split('/').some((part) => PACKAGE_FOLDERS.has(part));
}

/** Whether a tool makes it again at will, so that nobody would miss it. */
export function isDisposable(file: string): boolean {
  return isInstalled(file) || file.split('/').includes('__pycache__');
}

function isCache(folder: string, inside: readonly string[]): boolean {
  const name = folder.slice(folder.lastIndexOf('/') + 1);
  if (CACHE_FOLDERS.has(name)) return true;
  return !isInstalled(folder) && CACHE_MARKERS.some((marker) => inside.includes(marker));
}

/** No program can set `ctime`. But it also changes when a package store links the file elsewhere. */
function stampOf({ ino, size, nlink, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${nlink > 1 ? mtimeMs : ctimeMs}`;
}

/** A container may leave a folder that only root can read. */
function readableNames(top: string, folder: string): string[] {
  try {
    return namesIn(top, folder);
  } catch {
    return [];
  }
}
