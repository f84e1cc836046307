// The words of the actions that the review page and the TUI share.
import type { Clash, MergeResult, TaskOutcome } from '@cli-router/backlog/internal';
import { counted, displayPath, oneLine } from '@cli-router/core/internal';
import { listed } from './quantities.js';
import { firstFew } from './task.js';

export interface LineComment {
  readonly path: string;
  readonly line: number;
  /** The line is one that the change removed, and is numbered as in the old file. */
  readonly removed?: boolean | undefined;
  readonly code?: string | undefined;
  readonly text: string;
}

/** The comments on a task, as the one message that its agent gets. */
export function remarkFrom(text: string, comments: readonly LineComment[]): string {
  const onLines = comments.map(({ path, line, removed, code, text: comment }) => {
    const side = removed ? ' of the old file, which your change removed' : '';
    const quoted = code?.trim() && `> ${oneLine(code, 400)}`;
    return listed([`In ${path}, on line ${line}${side}:`, quoted, comment.trim()], '\n');
  });
  return listed([text.trim(), ...onLines], '\n\n');
}

export interface MergeWords {
  readonly isDone: boolean;
  /** It is done, and there is something to heed. */
  readonly isDoubtful: boolean;
  readonly text: string;
}

export function mergeWords(result: MergeResult, cwd: string): MergeWords {
  const { commits, into, marked, task_file: file, clash, warnings } = result;
  if (clash) {
    const { cause, files, advice } = clashWords(clash, into, result);
    const text = `${cause} ${firstFew(files, 10)}. Nothing has changed.\n${advice}`;
    return { isDone: false, isDoubtful: false, text };
  }
  const sentences = [
    commits.length > 0
      ? `Merged ${counted(commits.length, 'commit')} into ${into}.`
      : `Nothing was left to merge into ${into}.`,
    file !== null &&
      marked.length > 0 &&
      `Marked ${counted(marked.length, 'task')} done in ${displayPath(file, cwd)}, uncommitted.`,
    result.is_new_combination && 'No check has seen the files as they are now.',
    ...warnings,
  ];
  const isDoubtful = result.is_new_combination || warnings.length > 0;
  return { isDone: true, isDoubtful, text: listed(sentences, ' ') };
}

export type Clashing = Pick<MergeResult, 'id' | 'branch'> &
  Partial<Pick<MergeResult, 'can_replay'>>;

export interface ClashWords {
  /** Leads up to the files. */
  readonly cause: string;
  readonly files: readonly string[];
  readonly advice: string;
}

export function clashWords(
  { files, against, at }: Clash,
  target: string,
  { id, branch, can_replay }: Clashing,
): ClashWords {
  if (against === 'uncommitted_work') {
    const cause = 'Merging would overwrite your uncommitted work, in:';
    return { cause, files, advice: 'Commit, stash or move them, and merge again.' };
  }
  const advice = [
    `To resolve it by hand: git merge ${branch}`,
    at?.task && can_replay && `To have it done again on your branch: cli-router backlog ${id}`,
    at?.task && 'To take other tasks: cli-router merge --only A,B',
  ];
  const subject = at?.task ? `Task '${at.task}'` : 'The work';
  return { cause: `${subject} clashes with ${target}, in:`, files, advice: listed(advice, '\n') };
}

export function takenOffWords({ taken_off, live }: TaskOutcome): string | undefined {
  if (taken_off.length === 0) return undefined;
  const when = live ? 'now' : 'at its next start';
  const tasks = taken_off.map(({ task }) => task);
  return `These no longer fit, and are off the branch: ${firstFew(tasks, 10)}. The backlog does them again ${when}.`;
}
