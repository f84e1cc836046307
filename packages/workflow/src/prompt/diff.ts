import fs from 'node:fs';
import path from 'node:path';
import { digest } from '@cli-router/core/internal';
import { removeFolder, statOf } from '@cli-router/git/internal';
import { readExcerpt, storing } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import type { ChangeContext, RunChange } from '../outcome/run-change.js';
import type { Keyed } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Audience } from './inputs.js';

const MOST_BYTES = 200_000;
/** Linux allows 128 kB for one argument, and the prompt holds more than the diff. */
const MOST_BYTES_IN_AN_ARGUMENT = 64_000;
const MOST_LISTED_FILES = 500;
const NOT_TRACKED = '(Changes are not tracked outside a git repository.)';

export function changedFilesText(change: RunChange | undefined): string {
  if (!change) return NOT_TRACKED;
  const names = change.files.slice(0, MOST_LISTED_FILES).map((file) => file.path);
  const more = change.files.length - names.length;
  return [...names, ...(more > 0 ? [`and ${more} more`] : [])].join('\n');
}

/** `{diff}`: the change as a patch, or of a large one the files, its start, and where the rest is. */
export async function diffText(
  { folder, workspaces }: ChangeContext & Uses<'folder'>,
  change: RunChange | undefined,
  { node, workspace, prepared }: Audience,
): Promise<string> {
  if (!change) return NOT_TRACKED;
  if (change.files.length === 0) return '(Nothing has changed.)';
  const newName = (): string => folder.name(['shown'], '.patch');
  const name = await workspaces.saveDiff(change, newName, 'shown', workspace.tree);
  const file = folder.path(name ?? '');
  const isArgument = prepared.command.some((word) => word.includes('{prompt}'));
  const room = isArgument ? MOST_BYTES_IN_AN_ARGUMENT : MOST_BYTES;
  if (fs.statSync(file).size <= room) return withoutBinary(readExcerpt(file, room));

  const lead = `The change is too large to show whole. All of it is in ${readableCopy(file, folder.id, node, workspace)}\n\nIts files:\n${changedFilesText(change)}\n\nIts start:\n`;
  const start = readExcerpt(file, Math.max(room - Buffer.byteLength(lead), 0));
  return lead + withoutBinary(start.slice(0, start.lastIndexOf('\n') + 1));
}

/** Removes what `readableCopy` put into a workspace. */
export function removeDiffCopies(runId: string, node: Keyed, workspace: Workspace): void {
  const dir = copiesIn(runId, node, workspace);
  if (statOf(dir)) removeFolder(dir);
}

/** Most agents may read only under the folder in which they work, and a worktree has no run folder. */
export function readableCopy(
  file: string,
  runId: string,
  node: Keyed,
  workspace: Workspace,
): string {
  const dir = copiesIn(runId, node, workspace);
  if (!path.relative(path.dirname(dir), file).startsWith('..')) return file;
  const folder = path.join(dir, digest(file, 8));
  const copy = path.join(folder, path.basename(file));
  const rules = path.join(dir, '.gitignore');
  storing(copy, () => {
    // A link that an agent has left here would lead our writes out of its sandbox.
    const isLink = fs.lstatSync(dir, { throwIfNoEntry: false })?.isSymbolicLink();
    for (const old of isLink ? [dir] : [folder, rules])
      fs.rmSync(old, { recursive: true, force: true });
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(rules, '*\n');
    fs.copyFileSync(file, copy);
  });
  return copy;
}

function copiesIn(runId: string, { key }: Keyed, { place }: Workspace): string {
  return path.join(place.cwd, `.cli-router-${runId}-${key.replace(/\W/g, '_').slice(0, 60)}`);
}

function withoutBinary(patch: string): string {
  return patch.replace(/^GIT binary patch\n(?:(?!diff --git ).*\n?)*/gm, 'Binary file changed\n');
}
