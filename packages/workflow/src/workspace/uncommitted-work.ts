// An agent in the checkout can wipe what the user had not committed. It may have been asked to, so
// the router puts nothing back, but says what is gone and how to have it again.
import fs from 'node:fs';
import path from 'node:path';
import { displayPath, shortCommit, storing } from '@cli-router/core/internal';
import {
  BIG_FILE_BYTES,
  changedPaths,
  emptyTree,
  headOf,
  readFileAt,
  sizeAt,
  statOf,
  type Change,
  type Git,
} from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import { listFiles } from '../state/failure.js';
import { isGenerated } from './ignored-files.js';

/** Of more files than this, the rest are taken to be overwritten without being read, as big files are. */
const MOST_READ = 100;
const MOST_KEPT_BYTES = 32 * 1024 * 1024;

type Context = Uses<'folder' | 'journal' | 'host'>;

/** The user's checkout as it was when a run began to work in it. */
export class UncommittedWork {
  private constructor(
    private readonly run: Context,
    private readonly git: Git,
    private readonly ignored: readonly string[],
    /** No snapshot has those, and they may be secrets, so they go to disk only if they are lost. */
    private readonly contents: ReadonlyMap<string, Buffer>,
  ) {}

  static async note(run: Context, git: Git): Promise<UncommittedWork> {
    const flags = ['--others', '--ignored', '--exclude-standard', '--directory'];
    const [ignored, head] = await Promise.all([
      git.list(['ls-files', '-z', ...flags]),
      headOf(git),
    ]);
    if (run.journal.state.first_head === undefined)
      run.journal.record({ type: 'head_noted', head: head ?? null });
    // Ignored folders are mostly builds, which come and go.
    const files = ignored.filter((name) => !name.endsWith('/'));
    const contents = readFiles(
      git.cwd,
      files.filter((file) => !isGenerated(file)),
    );
    return new UncommittedWork(run, git, files, contents);
  }

  /** `outputs` are the stages' own output files, whose replacing has a warning of its own. */
  async warnOfLosses(change: Change, outputs: readonly string[]): Promise<void> {
    const lost = await this.#lostFiles(change, outputs);
    if (lost.length > 0) {
      const wayBack = `git restore --source=${shortCommit(change.from)} -- :/FILE`;
      this.run.journal.warn(
        `work that you had not committed was deleted or overwritten in ${listFiles(lost)}. To have a file back: ${wayBack}`,
      );
    }
    const gone = this.ignored.filter((name) => !statOf(this.git.cwd, name));
    if (gone.length === 0) return;
    const dir = saveCopies(this.run, ['ignored'], this.contents, gone);
    const rest = gone.filter((file) => !this.contents.has(file));
    const kept = dir === undefined ? '' : `; what they held is in ${dir}`;
    const unkept = rest.length === 0 ? '' : `; there is no copy of ${listFiles(rest, 5)}`;
    this.run.journal.warn(
      `files that git ignores were deleted: ${listFiles(gone)}${kept}${unkept}`,
    );
  }

  async #lostFiles(change: Change, outputs: readonly string[]): Promise<string[]> {
    const { git } = this;
    let files = (await changedPaths(git, change)).filter((file) => !outputs.includes(file));
    if (files.length === 0) return [];
    const committed = this.run.journal.state.first_head ?? (await emptyTree(git));
    // What has been committed since is safe, too.
    for (const commit of new Set([committed, (await headOf(git)) ?? committed])) {
      const uncommitted = new Set(await changedPaths(git, { from: commit, to: change.from }));
      files = files.filter((file) => uncommitted.has(file));
    }
    const lost: string[] = [];
    const versions = [committed, change.from, change.to];
    for (const [at, file] of files.entries()) {
      const isUnread =
        at >= MOST_READ || ((await sizeAt(git, change.from, file)) ?? 0) > BIG_FILE_BYTES;
      const read = (): Promise<(Buffer | undefined)[]> =>
        Promise.all(versions.map((id) => readFileAt(git, id, file)));
      if (isUnread || isMostlyGone(await read())) lost.push(file);
    }
    return lost;
  }
}

/** Whether half or more of the lines that only the user's version had are not in the file now. */
function isMostlyGone(versions: readonly (Buffer | undefined)[]): boolean {
  const [committed, users, now] = versions.map(
    (content) =>
      new Set(
        content
          ?.toString('latin1')
          .split('\n')
          .map((line) => line.trim()),
      ),
  );
  const own = [...(users ?? [])].filter((line) => line !== '' && !committed?.has(line));
  const gone = own.filter((line) => !now?.has(line));
  return gone.length > 0 && gone.length * 2 >= own.length;
}

/**
 * With no sandbox, nothing keeps an agent in a worktree out of the checkout. This warns of what
 * changes there during `work`, and keeps a copy of the uncommitted files among that.
 */
export async function watchCheckout<Result>(
  context: Context,
  git: Git,
  stageId: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const { journal, host } = context;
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
  const dir = saveCopies(context, [stageId, 'checkout'], contents, changed);
  const copies = dir === undefined ? '' : `; what was uncommitted is in ${dir}`;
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

/** Writes what is known of some files into the run's folder, and says where; `undefined` if nothing is. */
function saveCopies(
  { folder, host }: Context,
  name: readonly string[],
  contents: ReadonlyMap<string, Buffer>,
  files: readonly string[],
): string | undefined {
  const kept = [...contents].filter(([file]) => files.includes(file));
  if (kept.length === 0) return undefined;
  const dir = folder.path(folder.name(name, '.before'));
  for (const [file, content] of kept) {
    const copy = path.join(dir, file);
    storing(copy, () => {
      fs.mkdirSync(path.dirname(copy), { recursive: true });
      fs.writeFileSync(copy, content, { mode: 0o600 });
    });
  }
  return displayPath(dir, host.cwd);
}
