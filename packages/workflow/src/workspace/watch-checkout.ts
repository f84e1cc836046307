// With no sandbox, nothing keeps an agent in a worktree out of the user's checkout.
import fs from 'node:fs';
import path from 'node:path';
import { displayPath, storing } from '@cli-router/core/internal';
import { statOf, type Git } from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import { listFiles } from '../state/failure.js';

const MOST_KEPT_BYTES = 32 * 1024 * 1024;

type Context = Uses<'folder' | 'journal' | 'host'>;

/**
 * Warns of what changes in the checkout during `work`, and keeps a copy of the uncommitted files
 * among that. The change may as well be the user's, so nothing is put back.
 */
export async function watchCheckout<Result>(
  { folder, journal, host }: Context,
  git: Git,
  stageId: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const before = await uncommittedFiles(git);
  const contents = readFiles(git.cwd, [...(before?.keys() ?? [])]);
  const result = await work();
  const after = await uncommittedFiles(git);
  if (!before || !after) return result;

  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (file) =>
      before.get(file) !== after.get(file) && !host.ownFiles?.includes(path.join(git.cwd, file)),
  );
  if (changed.length === 0) return result;
  const kept = [...contents].filter(([file]) => changed.includes(file));
  const dir = folder.path(folder.name([stageId, 'checkout'], '.before'));
  for (const [file, content] of kept) {
    const copy = path.join(dir, file);
    storing(copy, () => {
      fs.mkdirSync(path.dirname(copy), { recursive: true });
      fs.writeFileSync(copy, content, { mode: 0o600 });
    });
  }
  const copies =
    kept.length > 0 ? `; what was uncommitted is in ${displayPath(dir, host.cwd)}` : '';
  journal.warn(
    `your checkout changed while stage '${stageId}' ran with no sandbox: ${listFiles(changed, 5)}${copies}`,
    'checkout_changed',
  );
  return result;
}

/** Gives each file's size and time, or `undefined` if git cannot say, which must not fail the attempt. */
async function uncommittedFiles(git: Git): Promise<Map<string, string> | undefined> {
  const args = ['status', '--porcelain', '-z', '--no-renames', '-uall', '--ignore-submodules'];
  const lines = await git.list(args).catch(() => undefined);
  const stamp = (file: string): [string, string] => {
    const status = statOf(git.cwd, file);
    return [file, status ? `${status.size} ${status.mtimeMs}` : 'deleted'];
  };
  return lines && new Map(lines.map((line) => stamp(line.slice(3))));
}

function readFiles(top: string, files: readonly string[]): Map<string, Buffer> {
  const contents = new Map<string, Buffer>();
  let room = MOST_KEPT_BYTES;
  for (const file of files) {
    const status = statOf(top, file);
    if (!status?.isFile() || status.size > room) continue;
    try {
      contents.set(file, fs.readFileSync(path.join(top, file)));
      room -= status.size;
    } catch {
      // An agent has no more rights to it than the router has.
    }
  }
  return contents;
}
