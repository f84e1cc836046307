import type { Place } from '@cli-router/core/internal';
import { findProgram } from '@cli-router/engine/internal';
import { changedEntries } from './entries.js';
import { BIG_FILE_BYTES, type Git } from './git.js';
import { listAbout } from './known.js';
import type { Change } from './snapshot.js';

/** Keeps a command line far below the system's limit. */
const PATHS_AT_ONCE = 200;
const GREP = ['grep', '-lzF', '--no-color', '--full-name', '-f', '-'];
const SEARCH_MS = 20_000;

interface FoundFile {
  readonly path: string;
  readonly text: string;
}

/** The files that a change adds or edits and that then hold one of `texts`. Big files are passed over. */
export async function* changedFilesHolding(
  git: Git,
  change: Change,
  texts: readonly string[],
): AsyncGenerator<FoundFile> {
  const entries = await changedEntries(git, change);
  const input = `${texts.join('\n')}\n`;
  for (let start = 0; start < entries.length; start += PATHS_AT_ONCE) {
    const some = entries.slice(start, start + PATHS_AT_ONCE);
    const paths = some.map((entry) => `:(top,literal)${entry.path}`);
    const args = [...GREP, change.to, '--', ...paths];
    const found = new Set(await listAbout(git, [change.to], args, { input, accept: [1] }));
    for (const { path, after } of some.filter((entry) => found.has(`${change.to}:${entry.path}`))) {
      if (Number(await git.run(['cat-file', '-s', after.id])) > BIG_FILE_BYTES) continue;
      yield { path, text: await git.run(['cat-file', 'blob', after.id]) };
    }
  }
}

/**
 * Whether a commit holds a line of text. It blocks, because it is asked from the middle of a stream
 * of output. If git cannot tell, the answer is no.
 */
export function commitHolds({ cwd, env }: Place, commit: string, text: string): boolean {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const program = findProgram('git', { cwd, env }) ?? 'git';
  const args = ['grep', '--quiet', '-IF', '-f', '-', commit, '--', ':/'];
  const options = { cwd, env, input: `${text}\n`, timeout: SEARCH_MS, windowsHide: true };
  return spawnSync(program, args, options).status === 0;
}
