// Only the baseline writes the checks' package cache. A rejected change could otherwise edit a package
// or a build tool's settings there, from a test or an install script, and so forge a later verdict.
import fs from 'node:fs';
import { storing } from '@cli-router/core/internal';
import { canOverlay, type Layer, type PathRule, type Sandbox } from '@cli-router/engine/internal';
import { removeFolder } from '@cli-router/git/internal';
import type { Role } from './policy.js';

/** A layer needs more of its file system than an overlay alone, so each has its own trial. */
const overlayTrials = new WeakMap<Sandbox, Promise<boolean>>();
const layerTrials = new WeakMap<Sandbox, Promise<boolean>>();

/**
 * The rule that keeps a process's writes out of `cache`, if it needs one and the system allows it.
 * What a setup fetches goes to a layer beside its worktree, which the checks there see until the next setup.
 */
export async function cacheOverlay(
  sandbox: Sandbox,
  cache: string,
  { worktree, isClean, isSetup, isBaseline }: Role,
): Promise<PathRule[]> {
  if (!isClean || worktree === undefined) return [];
  const dir = `${worktree}.cache`;
  const layer = { dir, isWritable: isSetup };
  const rule = { path: cache, access: 'overlay' } as const;
  const works = (trials: typeof layerTrials, tried?: Layer): Promise<boolean> => {
    const trial = trials.get(sandbox) ?? canOverlay(sandbox, cache, tried);
    trials.set(sandbox, trial);
    return trial;
  };

  if (!isSetup) {
    if (fs.existsSync(dir)) return [{ ...rule, layer }];
    return !isBaseline && (await works(overlayTrials)) ? [rule] : [];
  }
  if (!isBaseline) {
    removeFolder(dir);
    for (const name of ['files', 'work'])
      storing(dir, () => fs.mkdirSync(`${dir}/${name}`, { recursive: true, mode: 0o700 }));
    if (await works(layerTrials, layer)) return [{ ...rule, layer }];
  }
  removeFolder(dir);
  return [];
}
