import fs from 'node:fs';
import path from 'node:path';
import { losslessFiles } from './conversions.js';
import {
  ABSENT,
  changedEntries,
  isFile,
  setEntries,
  SUBMODULE,
  withIndex,
  type Entry,
  type EntryChange,
} from './entries.js';
import { withScratch } from './files.js';
import type { Git } from './git.js';
import { diskPath } from './names.js';
import { exactOf } from './snapshot.js';
import { Staging } from './staging.js';
import type { Step } from './step.js';

/**
 * Writes all of the steps or none. Returns the files that stood in the way; with `overwrite`, as
 * for a restore, none does.
 */
export async function writeSteps(
  top: string,
  steps: readonly Step[],
  { overwrite }: { readonly overwrite: boolean },
): Promise<string[]> {
  const writing = steps.filter((step) => step.files.length > 0);
  if (writing.length > 0) {
    const staging = new Staging(top);
    try {
      for (const step of writing) await stage(step, staging.folder(step.prefix));
      for (const step of overwrite ? [] : writing) {
        const clashes = [
          ...(await carryDroppedBytes(step, staging.folder(step.prefix))),
          ...(await editedMeanwhile(step)),
        ];
        if (clashes.length > 0) return clashes.map((file) => step.prefix + file);
      }
      staging.commit(writing.flatMap(pathsOf));
    } finally {
      staging.remove();
    }
  }
  for (const { snapshotter, tracked } of steps) await snapshotter.index.put(after(tracked));
  return [];
}

export function pathsOf({ prefix, files }: Step): string[] {
  return files.map((file) => prefix + file.path);
}

async function stage({ snapshotter, files, exact }: Step, dir: string): Promise<void> {
  const entries = after(files).filter((entry) => entry.mode !== ABSENT);
  const plain = exact ? entries.filter(isFile).map((entry) => entry.path) : [];
  const lossless = await losslessFiles(snapshotter.git, plain);
  const isVerbatim = (entry: Entry): boolean => exact && isFile(entry) && !lossless.has(entry.path);
  const converted = entries.filter((entry) => !isVerbatim(entry));
  await checkOut(snapshotter.git, converted, dir);
  if (converted.length < entries.length)
    await checkOut(await snapshotter.exact.verbatim(), entries.filter(isVerbatim), dir);
}

async function checkOut(git: Git, entries: readonly Entry[], dir: string): Promise<void> {
  if (entries.length === 0) return;
  await withIndex(git, async (index) => {
    await setEntries(index, entries);
    await index.run(['checkout-index', '--all', `--prefix=${path.resolve(dir)}/`]);
  });
}

/**
 * A change between commits has only what git keeps. Where a file on disk has more, such as a
 * notebook's outputs, that is merged into its new content. Returns the files where it cannot be.
 */
async function carryDroppedBytes(
  { snapshotter, files, exact }: Step,
  dir: string,
): Promise<string[]> {
  if (exact) return [];
  const { git } = snapshotter;
  const now = await snapshotter.latest();
  const fuller = await changedEntries(git, { from: now.tree, to: exactOf(now) });
  const names = new Set(fuller.map((entry) => entry.path));
  const atRisk = files.filter((file) => names.has(file.path) && file.before.mode !== SUBMODULE);
  if (atRisk.length === 0) return [];
  return withScratch(async (old) => {
    const earlier = atRisk.map((file) => file.before);
    await checkOut(git, earlier, old);
    const clashes: string[] = [];
    for (const { path: file, after: entry } of atRisk) {
      const read = (folder: string): Buffer => fs.readFileSync(diskPath(folder, file));
      if (read(old).equals(read(git.cwd))) continue;
      const sides = [dir, old, git.cwd].map((folder) => path.join(folder, file));
      // Its exit code counts the clashes.
      const accept = Array.from({ length: 255 }, (_, code) => code + 1);
      const merged = isFile(entry) && (await git.capture(['merge-file', ...sides], { accept }));
      if (!merged || merged.exitCode !== 0) clashes.push(file);
    }
    return clashes;
  });
}

/** Staging takes time, in which the user may have saved a file. */
async function editedMeanwhile({ snapshotter, files }: Step): Promise<string[]> {
  const edited = new Set(await snapshotter.index.files('--modified'));
  return files.map((file) => file.path).filter((file) => edited.has(file));
}

function after(changes: readonly EntryChange[]): Entry[] {
  return changes.map((change) => change.after);
}
