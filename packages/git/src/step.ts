// Decides what a merge or a restore has to write, and writes nothing.
import fs from 'node:fs';
import path from 'node:path';
import { changedSubmodules, without } from './changes.js';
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
import { losslessFiles } from './exact-layer.js';
import { diskPath, filesUnder, occupant, statOf, withScratch } from './files.js';
import type { Git } from './git.js';
import { areStored } from './holder.js';
import { mergeLayers } from './merge.js';
import { exactOf, layersOf, needsExact, type Change, type Layers } from './snapshot.js';
import type { Snapshot, Snapshotter } from './snapshotter.js';
import { Staging } from './staging.js';
import { copyCommit, submoduleAt } from './submodules.js';

/** What is to change in one repository. */
export interface Step {
  readonly snapshotter: Snapshotter;
  /** From the outermost top to this one: empty, or ending in a slash. */
  readonly prefix: string;
  /** The changes to its index. */
  readonly tracked: readonly EntryChange[];
  /** The changes to its files. */
  readonly files: readonly EntryChange[];
  /** Whether `files` name the bytes to write, or what git is to convert. */
  readonly exact: boolean;
}

interface MergePlan {
  readonly steps: Step[];
  readonly clashes: string[];
}

/** `source` is where the change was made, whose submodules have the objects of their edits. */
export async function planMerge(
  snapshotter: Snapshotter,
  change: Change,
  source: Git | undefined,
  prefix = '',
): Promise<MergePlan> {
  const { git } = snapshotter;
  const now = await snapshotter.snapshot();
  const submodules = await changedSubmodules(git, change);
  const names = submodules.map((entry) => entry.path);
  const own = await without(git, change, names);
  const merged = await mergeLayers(git, ...(await layersOf(git, [own.from, own.to])), now);
  if ('clashes' in merged) return clashing(prefix, merged.clashes);
  const step = await stepTo(snapshotter, now, merged, merged.exact !== undefined, prefix);
  const plans = [{ ...clashing(prefix, inTheWay(step)), steps: [step] }];
  for (const { path: name, before, after } of submodules) {
    const inner = snapshotter.submodule(name);
    const origin = source && submoduleAt(source, name);
    if (inner && origin)
      for (const { id } of [before, after]) await copyCommit(origin, inner.git, id);
    plans.push(
      inner && (await areStored(inner.git, [before.id, after.id]))
        ? await planMerge(inner, { from: before.id, to: after.id }, origin, `${prefix}${name}/`)
        : clashing(prefix, [`${name}/`]),
    );
  }
  return {
    steps: plans.flatMap((plan) => plan.steps),
    clashes: plans.flatMap((plan) => plan.clashes),
  };
}

/** Plans the way from the last snapshot to another, but for the files `spared`. */
export async function planRestore(
  snapshotter: Snapshotter,
  id: string,
  spared: ReadonlySet<string>,
  prefix = '',
): Promise<Step[]> {
  const now = await snapshotter.latest();
  const [target] = await layersOf(snapshotter.git, [id]);
  const step = await stepTo(snapshotter, now, target, needsExact(now, target), prefix);
  const steps: Step[] = [
    { ...step, files: step.files.filter((file) => !spared.has(prefix + file.path)) },
  ];
  const submodules = await changedSubmodules(snapshotter.git, { from: now.id, to: id });
  for (const { path, after } of submodules) {
    const inner = snapshotter.submodule(path);
    if (inner && (await areStored(inner.git, [after.id])))
      steps.push(...(await planRestore(inner, after.id, spared, `${prefix}${path}/`)));
  }
  return steps;
}

async function stepTo(
  snapshotter: Snapshotter,
  now: Snapshot,
  target: Layers,
  exact: boolean,
  prefix: string,
): Promise<Step> {
  const tracked = await changedEntries(snapshotter.git, { from: now.tree, to: target.tree });
  const all = exact
    ? await changedEntries(snapshotter.git, { from: exactOf(now), to: exactOf(target) })
    : tracked;
  // What a submodule holds is never deleted, and changes only by a step of its own.
  const files = all.filter(
    ({ before, after }) => before.mode !== SUBMODULE || ![ABSENT, SUBMODULE].includes(after.mode),
  );
  return { snapshotter, prefix, tracked, files, exact };
}

/** The files that no snapshot has, which a step would overwrite or remove. */
function inTheWay({ snapshotter: { git }, files }: Step): string[] {
  // By inode, because a disk that ignores case has one file under many names.
  const leaving = new Set(
    files
      .filter(({ before }) => before.mode !== ABSENT)
      .map(({ path }) => statOf(git.cwd, path)?.ino),
  );
  const taken = files
    .filter(({ before }) => [ABSENT, SUBMODULE].includes(before.mode))
    .flatMap(({ path, after }) => {
      const name = occupant(git.cwd, path);
      const isFolder = name !== undefined && statOf(git.cwd, name)?.isDirectory();
      return name === undefined || (after.mode === SUBMODULE && isFolder) ? [] : name;
    });
  return [...new Set(taken)]
    .flatMap((name) => filesUnder(git.cwd, name))
    .filter((file) => !leaving.has(statOf(git.cwd, file)?.ino));
}

function clashing(prefix: string, files: readonly string[]): MergePlan {
  return { steps: [], clashes: files.map((file) => prefix + file) };
}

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
