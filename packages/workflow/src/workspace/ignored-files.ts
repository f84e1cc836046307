// No commit or snapshot has the files that git ignores, so a worktree keeps its own account of them.
import fs, { type Stats } from 'node:fs';
import { storing } from '@cli-router/core/internal';
import { namesIn, statOf, writeByRename } from '@cli-router/git/internal';

const PACKAGE_FOLDERS = new Set(['node_modules', '.venv', 'venv', 'vendor']);

/** The tools that keep these notice for themselves when a source has changed. */
const CACHE_FOLDERS = new Set(['.gradle', '.vite', '.vite-temp', '.turbo']);
/** Such a build remembers the settings of every version of the build files that it has seen. */
const CONFIGURED_MARKERS = ['CMakeCache.txt', 'meson-private'];
const BUILD_FILE =
  /(?:^|\/)(?:CMakeLists\.txt|CMake\w*Presets\.json|meson[._]\w+(?:\.txt)?)$|\.cmake$/;
const BUILD_OUTPUT = /\.(?:[cm]?js|o|a|so|dylib|dll|exe|class|jar|wasm)$/;

/** What builds and test runs usually write, though an agent may put work of its own there too. */
const GENERATED =
  /(?:^|\/)(?:dist|_?build|out|target|bin|obj|coverage|htmlcov|\.(?:next|nuxt|output|svelte-kit|tox|nyc_output|cache)|[^/]+\.egg-info)\/|\.(?:o|a|so|dylib|dll|exe|class|jar|pyc|log|tsbuildinfo|coverage)$/;
const MOST_GENERATED_BYTES = 2 ** 20;

const FOLDER = 'folder';
const CACHE = 'cache';
const CONFIGURED = 'configured build';

/** Each entry is a path from the top. Nothing inside a cache is looked at. */
export interface Differences {
  /** A folder that is all new is one entry, which ends in a slash. */
  readonly added: string[];
  readonly changed: string[];
  readonly missing: string[];
  /** The folders of CMake's and Meson's builds, which are in no other list. */
  readonly configured: string[];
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

  /** What `save` wrote; `undefined` if it has not. */
  static load(top: string, file: string): IgnoredFiles | undefined {
    if (!statOf(file)) return undefined;
    const saved = new IgnoredFiles(top);
    const text = storing(file, () => fs.readFileSync(file, 'utf8'));
    for (const [, name = '', stamp = ''] of text.matchAll(/([^\0]+)\0(.*)\n/g))
      saved.#stamps.set(name, stamp);
    return saved;
  }

  /** Keeps the account for a router that takes over, less the many files that nobody would miss. */
  save(file: string): void {
    const kept = [...this.#stamps].filter(([name]) => !isDisposable(name));
    writeByRename(file, kept.map(([name, stamp]) => `${name}\0${stamp}\n`).join(''));
  }

  /** Whether any of them was built from the project's own source. */
  get hasBuild(): boolean {
    return [...this.#stamps].some(
      ([name, stamp]) =>
        !isInstalled(name) && (stamp === CACHE || stamp === CONFIGURED || BUILD_OUTPUT.test(name)),
    );
  }

  compare(names: readonly string[]): Differences {
    const added: string[] = [];
    const changed: string[] = [];
    const configured: string[] = [];
    const unseen = new Map(this.#stamps);
    this.#walk(names, (name, stamp) => {
      const known = this.#stamps.get(name);
      unseen.delete(name);
      if (stamp === CONFIGURED) configured.push(name);
      if (known === stamp || stamp === CACHE || stamp === CONFIGURED) return true;
      if (known === undefined) added.push(stamp === FOLDER ? `${name}/` : name);
      else changed.push(name);
      return false;
    });
    const missing = [...unseen].flatMap(([name, stamp]) => (stamp === FOLDER ? [] : name));
    return { added, changed, missing, configured };
  }

  /** `visit` says whether to look inside a folder. */
  #walk(names: readonly string[], visit: (name: string, stamp: string) => boolean): void {
    for (const name of names.map((entry) => entry.replace(/\/$/, ''))) {
      const stats = statOf(this.#top, name);
      if (!stats) continue;
      const inside = stats.isDirectory() ? readableNames(this.#top, name) : undefined;
      const stamp = inside ? stampOfFolder(name, inside) : stampOf(stats);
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

export function isGenerated(file: string): boolean {
  return GENERATED.test(file);
}

/** Leaves out build output if it is large, since each task of a night would add its own copy. */
export function worthKeeping(top: string, files: readonly string[]): readonly string[] {
  const unread = files.filter(isGenerated);
  let bytes = 0;
  // The list grows as it is walked.
  for (const name of unread) {
    const stats = statOf(top, name);
    if (stats?.isDirectory())
      for (const child of readableNames(top, name)) unread.push(`${name}/${child}`);
    bytes += stats?.size ?? 0;
    if (bytes > MOST_GENERATED_BYTES) return files.filter((file) => !isGenerated(file));
  }
  return files;
}

/** Whether a change to this file may leave a setting behind in a configured build. */
export function configuresBuild(file: string): boolean {
  return BUILD_FILE.test(file);
}

function stampOfFolder(folder: string, inside: readonly string[]): string {
  if (CACHE_FOLDERS.has(folder.slice(folder.lastIndexOf('/') + 1))) return CACHE;
  // Any program may keep any state in a `.cache`, but the one among packages is their build tools'.
  if (isInstalled(folder)) return folder.endsWith('/.cache') ? CACHE : FOLDER;
  if (CONFIGURED_MARKERS.some((marker) => inside.includes(marker))) return CONFIGURED;
  return inside.includes('CACHEDIR.TAG') ? CACHE : FOLDER;
}

/** No program can set `ctime`. But it also changes when a package store links the file elsewhere. */
function stampOf({ ino, size, nlink, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${nlink > 1 ? mtimeMs : ctimeMs}`;
}

/** None if the folder is missing, or if a container has left it for only root to read. */
export function readableNames(...folder: string[]): string[] {
  try {
    return namesIn(...folder);
  } catch {
    return [];
  }
}
