// A task may name a file by its absolute path, as a pasted stack trace does. An agent in a worktree
// would then edit the user's checkout, or be refused.
import fs from 'node:fs';
import path from 'node:path';
import type { Workspace } from '../workspace/workspace.js';

const LARGEST_COPY = 1024 * 1024;

/**
 * Turns each path into the checkout into one into the worktree. A file that only the checkout has
 * gets the path that `elsewhere` gives.
 */
export function withWorktreePaths(
  text: string,
  { kind, dir, repository }: Workspace,
  elsewhere: (file: string) => string,
): string {
  const top = repository?.git.cwd;
  if (kind !== 'worktree' || top === undefined || !text.includes(top)) return text;
  const escaped = top.replace(/[^\w/]/g, '\\$&');
  const mention = new RegExp(
    String.raw`(?<![\w.-])${escaped}(?![\w-]|\.\w)((?:[/\\][^\s/\\:'"\x60<>()[\],;]*[\w@+-])*)`,
    'g',
  );
  return text.replace(mention, (file: string, rest: string) => {
    const twin = path.join(dir, rest);
    if (file.startsWith(dir)) return file;
    const status = fs.existsSync(file) && !fs.existsSync(twin) ? fs.statSync(file) : undefined;
    return status?.isFile() && status.size <= LARGEST_COPY ? elsewhere(file) : twin;
  });
}
