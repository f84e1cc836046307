import type { Clash, MergeResult, WorkCommit } from '@cli-router/backlog/internal';
import { counted, displayPath, oneLine, shortCommit, type Place } from '@cli-router/core/internal';
import type { Outcome } from '../context.js';
import { clashed, fileLines } from './files.js';

const TITLE_LENGTH = 200;

type Clashing = Pick<MergeResult, 'id' | 'branch'> & Partial<Pick<MergeResult, 'can_replay'>>;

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
  { files, against, at }: Clash,
  target: string,
): Outcome {
  const subject = at?.task ? `Task '${at.task}'` : 'The work';
  return clashed(receipt, [
    against === 'commits'
      ? `${subject} clashes with ${target}, in:`
      : 'Merging would overwrite your uncommitted work, in:',
    ...fileLines(files),
    `Nothing has changed. ${adviceOn({ against, at }, receipt)}`,
  ]);
}

function adviceOn(
  { against, at }: Omit<Clash, 'files'>,
  { id, branch, can_replay }: Clashing,
): string {
  if (against === 'uncommitted_work') return 'Commit, stash or move them, and merge again.';
  const others = at?.task ? '\nTo take other tasks: cli-router merge --only A,B' : '';
  const replay =
    can_replay && at?.task
      ? `\nTo have it done again on your branch: cli-router backlog ${id}`
      : '';
  return `To resolve it by hand: git merge ${branch}${replay}${others}`;
}
