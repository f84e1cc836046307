// What came of an action, as the page and the TUI say it.
import type { MergeResult, TaskOutcome } from '@cli-router/backlog/internal';
import { counted, displayPath } from '@cli-router/core/internal';
import { listed } from './quantities.js';
import { firstFew } from './task.js';

export interface MergeWords {
  readonly isDone: boolean;
  /** It is done, and there is something to heed. */
  readonly isDoubtful: boolean;
  readonly text: string;
}

export function mergeWords(result: MergeResult, cwd: string): MergeWords {
  const { commits, into, branch, marked, task_file: file, clash, warnings } = result;
  if (clash) {
    const files = firstFew(clash.files, 10);
    const subject = clash.at?.task ? `Task '${clash.at.task}'` : 'The work';
    const text =
      clash.against === 'uncommitted_work'
        ? `Merging would overwrite your uncommitted work, in ${files}. Commit, stash or move it, and merge again.`
        : `${subject} clashes with ${into}, in ${files}. To resolve it by hand: git merge ${branch}`;
    return { isDone: false, isDoubtful: false, text: `Nothing has changed. ${text}` };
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

export function takenOffWords({ taken_off, live }: TaskOutcome): string | undefined {
  if (taken_off.length === 0) return undefined;
  const when = live ? 'now' : 'at its next start';
  const tasks = firstFew(
    taken_off.map(({ task }) => task),
    10,
  );
  return `These no longer fit, and are off the branch: ${tasks}. The backlog does them again ${when}.`;
}
