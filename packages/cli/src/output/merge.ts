import type { Clash, MergeResult, WorkCommit } from '@cli-router/backlog/internal';
import { counted, displayPath, oneLine, shortCommit, type Place } from '@cli-router/core/internal';
import { clashWords, type Clashing } from '@cli-router/report/internal';
import type { Outcome } from '../context.js';
import { clashed, fileLines } from './files.js';

const TITLE_LENGTH = 200;

export function commitLines(commits: readonly WorkCommit[]): string[] {
  return commits.map(
    ({ commit, title }) => `  ${shortCommit(commit)} ${oneLine(title, TITLE_LENGTH)}`,
  );
}

export function mergeLines(result: MergeResult, { cwd }: Place): string[] {
  const { kind, id, into, commits, marked, task_file: file } = result;
  return [
    commits.length > 0
      ? `Merged ${counted(commits.length, 'commit')} of ${kind} ${id} into ${into}:`
      : `Nothing of ${kind} ${id} is left to merge into ${into}.`,
    commitLines(commits),
    file !== null && marked.length > 0
      ? `Marked ${counted(marked.length, 'task')} done in ${displayPath(file, cwd)}. That edit is not committed.`
      : [],
    result.is_new_combination ? 'No check has seen the files as they are now; run your tests.' : [],
  ].flat();
}

export function clashOutcome(
  receipt: Outcome['receipt'] & Clashing,
  clash: Clash,
  target: string,
): Outcome {
  const { cause, files, advice } = clashWords(clash, target, receipt);
  return clashed(receipt, [cause, ...fileLines(files), `Nothing has changed. ${advice}`]);
}
