// `git clean -fdx` deletes a backlog's folder and leaves its branch. So its journal has a second name
// in git's own folder, from which it comes back, and no task is forgotten and paid for again.
import fs from 'node:fs';
import path from 'node:path';
import { journalPath, listFolders, readJournal, replaceFile } from '@cli-router/store/internal';
import type { BacklogFact } from '../state/fold.js';
import { folderAt, makeBacklogRoot, type BacklogFolder } from './folder.js';

/** A spare is a second name for the same file, so it never lags behind. */
export function keepSpareJournal(folder: BacklogFolder): void {
  attempt(() => {
    const journal = journalPath(folder.dir);
    const spare = journalPath(spareDir(folder));
    if (fs.statSync(journal).ino === fs.statSync(spare, { throwIfNoEntry: false })?.ino) return;
    fs.mkdirSync(path.dirname(spare), { recursive: true, mode: 0o700 });
    fs.rmSync(spare, { force: true });
    linkOrCopy(journal, spare);
  });
}

/** Puts a deleted journal back. */
export function restoreJournal(folder: BacklogFolder): void {
  const journal = journalPath(folder.dir);
  if (fs.existsSync(journal)) return;
  const spare = journalPath(spareDir(folder));
  if (!fs.existsSync(spare)) return;
  makeBacklogRoot(path.dirname(folder.dir));
  fs.mkdirSync(folder.dir, { recursive: true, mode: 0o700 });
  linkOrCopy(spare, journal);
}

/** Puts back each deleted backlog, unless the user has discarded it, or moved it away as damaged. */
export function restoreBacklogs(root: string): void {
  attempt(() => {
    for (const id of listFolders(spareRoot(path.resolve(root, '..', '..')))) {
      const folder = folderAt(path.join(root, id));
      if (fs.existsSync(journalPath(folder.dir))) continue;
      attempt(() => {
        const last = readJournal<BacklogFact>(spareDir(folder)).entries.at(-1);
        if (last && last.type !== 'backlog_discarded') restoreJournal(folder);
      });
    }
  });
}

function spareDir({ id, top }: BacklogFolder): string {
  return path.join(spareRoot(top), id);
}

/** In a linked worktree or a submodule, `.git` is a file that names the folder. */
function spareRoot(top: string): string {
  const dotGit = path.join(top, '.git');
  const named = fs.statSync(dotGit).isFile() && fs.readFileSync(dotGit, 'utf8');
  const gitDir = named ? path.resolve(top, named.replace('gitdir:', '').trim()) : dotGit;
  return path.join(gitDir, 'cli-router', 'backlogs');
}

/** The two folders may be on different disks. A copy is brought up to date when the backlog is closed. */
function linkOrCopy(from: string, to: string): void {
  try {
    fs.linkSync(from, to);
  } catch {
    if (!fs.existsSync(to)) replaceFile(to, { copyOf: from });
  }
}

/** A backlog works without its spare, as it does outside a repository or on a full disk. */
function attempt(step: () => void): void {
  try {
    step();
  } catch {
    // The journal itself reports any trouble that matters.
  }
}
