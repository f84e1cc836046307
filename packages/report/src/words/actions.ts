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

/** How an action went. `warn` means that it is done, and that there is something to look at. */
export interface ActionOutcome {
  readonly tone: 'good' | 'warn' | 'bad';
  readonly text: string;
}

export function mergeWords(result: MergeResult, cwd: string): ActionOutcome {
  const { commits, into, marked, task_file: file, clash, warnings } = result;
  if (clash) {
    const { cause, files, advice } = clashWords(clash, into, result);
    const text = `${cause} ${firstFew(files, 10)}. Nothing has changed.\n${advice}`;
    return { tone: 'bad', text };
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
  return { tone: isDoubtful ? 'warn' : 'good', text: listed(sentences, ' ') };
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

/** What came of accepting or dropping a task, after the sentence that says it is `done`. */
export function decisionWords(done: string, { taken_off, live, task }: TaskOutcome): ActionOutcome {
  if (task?.state === 'held')
    return { tone: 'warn', text: 'Its earlier version is back, and is still held.' };
  if (taken_off.length === 0) return { tone: 'good', text: done };
  const when = live ? 'now' : 'at its next start';
  const tasks = taken_off.map(({ task }) => task);
  const text = `${done} These no longer fit, and are off the branch: ${firstFew(tasks, 10)}. The backlog does them again ${when}.`;
  return { tone: 'warn', text };
}
