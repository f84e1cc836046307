// What git loses without a word when it writes files: ignored files in its way, and modes.
import fs from 'node:fs';
import path from 'node:path';
import { storing } from './files.js';
import type { PrivateIndex } from './private-index.js';

/** The files outside the index that adding these would overwrite or remove. */
export async function inTheWay(
  index: PrivateIndex,
  top: string,
  added: readonly string[],
): Promise<string[]> {
  const taken = new Set(added.flatMap((file) => occupant(top, file) ?? []));
  if (taken.size === 0) return [];
  return index.files('--others', '--', ...[...taken].map((file) => `:(literal,icase)${file}`));
}

/** Git knows only whether a file is executable, so a private file would come back readable to all. */
export async function keepingModes(
  top: string,
  files: readonly string[],
  write: () => Promise<unknown>,
): Promise<void> {
  const before = files.map((file) => [file, modeOf(top, file)] as const);
  await write();
  for (const [file, old] of before) {
    const now = modeOf(top, file);
    if (old === undefined || now === undefined || old === now) continue;
    const flipped = now & 0o100 ? old | ((old & 0o444) >> 2) : old & ~0o111;
    storing(file, () => fs.chmodSync(path.join(top, file), (old ^ now) & 0o100 ? flipped : old));
  }
}

function modeOf(top: string, file: string): number | undefined {
  const stats = occupant(top, file) === file ? fs.lstatSync(path.join(top, file)) : undefined;
  return stats?.isFile() ? stats.mode & 0o777 : undefined;
}

/** What is at a path now: the thing itself, or something on the way to it that is not a folder. */
function occupant(top: string, file: string): string | undefined {
  let reached = '';
  for (const part of file.split('/')) {
    reached = path.posix.join(reached, part);
    const stats = fs.lstatSync(path.join(top, reached), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isDirectory()) break;
  }
  return reached;
}
