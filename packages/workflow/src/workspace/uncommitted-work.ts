// An agent in the checkout can wipe what the user had not committed. It may have been asked to, so
// the router puts nothing back, but says what is gone and how to have it again.
import { shortCommit } from '@cli-router/core/internal';
import {
  changedPaths,
  emptyTree,
  headOf,
  readFileAt,
  statOf,
  type Change,
  type Git,
} from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import type { RunJournal } from '../records/run-journal.js';
import { listFiles } from '../state/failure.js';

/** Of more files than this, the rest are taken to be overwritten without being read. */
const MOST_READ = 100;

/** The user's checkout as it was when a run began to work in it. */
export class UncommittedWork {
  private constructor(
    private readonly journal: RunJournal,
    private readonly git: Git,
    private readonly ignored: readonly string[],
  ) {}

  static async note(run: Uses<'journal'>, git: Git): Promise<UncommittedWork> {
    const flags = ['--others', '--ignored', '--exclude-standard', '--directory'];
    const [ignored, head] = await Promise.all([
      git.list(['ls-files', '-z', ...flags]),
      headOf(git),
    ]);
    if (run.journal.state.first_head === undefined)
      run.journal.record({ type: 'head_noted', head: head ?? null });
    // Ignored folders are mostly builds, which come and go.
    const files = ignored.filter((name) => !name.endsWith('/'));
    return new UncommittedWork(run.journal, git, files);
  }

  /** `outputs` are the stages' own output files, whose replacing has a warning of its own. */
  async warnOfLosses(change: Change, outputs: readonly string[]): Promise<void> {
    const lost = await this.#lostFiles(change, outputs);
    if (lost.length > 0) {
      const wayBack = `git restore --source=${shortCommit(change.from)} -- :/FILE`;
      this.journal.warn(
        `work that you had not committed was deleted or overwritten in ${listFiles(lost)}. To have a file back: ${wayBack}`,
      );
    }
    const gone = this.ignored.filter((name) => !statOf(this.git.cwd, name));
    if (gone.length > 0)
      this.journal.warn(
        `files that git ignores were deleted, and there is no copy of them: ${listFiles(gone)}`,
      );
  }

  async #lostFiles(change: Change, outputs: readonly string[]): Promise<string[]> {
    const { git } = this;
    let files = (await changedPaths(git, change)).filter((file) => !outputs.includes(file));
    if (files.length === 0) return [];
    const committed = this.journal.state.first_head ?? (await emptyTree(git));
    // What has been committed since is safe, too.
    for (const commit of new Set([committed, (await headOf(git)) ?? committed])) {
      const uncommitted = new Set(await changedPaths(git, { from: commit, to: change.from }));
      files = files.filter((file) => uncommitted.has(file));
    }
    const lost: string[] = [];
    for (const [at, file] of files.entries()) {
      const versions = [committed, change.from, change.to];
      const read = (): Promise<(Buffer | undefined)[]> =>
        Promise.all(versions.map((id) => readFileAt(git, id, file)));
      if (at >= MOST_READ || isMostlyGone(await read())) lost.push(file);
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
