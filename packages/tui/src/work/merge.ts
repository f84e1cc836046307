import { mergeWork, type Clash, type MergeResult } from '@cli-router/backlog/internal';
import { counted } from '@cli-router/core/internal';
import type { Session } from '../session.js';
import { askYesOrNo, type ConfirmOptions } from '../widgets/questions.js';
import { waitOn } from '../widgets/wait.js';
import { showClash, type ClashWords } from './clash-screen.js';

/** Asks, merges a backlog's tasks or a run, and says how it went. */
export async function askAndMerge(
  session: Session,
  asking: ConfirmOptions,
  what: { readonly id: string; readonly only?: readonly string[] | undefined },
): Promise<void> {
  const { ui, scope, signal } = session;
  const { title } = asking;
  if (!(await askYesOrNo(ui, asking))) return;
  const merging = mergeWork({ ...scope, ...what, signal });
  const result = await waitOn(ui, { title, text: 'Merging…' }, merging);
  if (result.clash) return showClash(session, title, clashWords(result, result.clash));
  const isDoubtful = result.is_new_combination || result.warnings.length > 0;
  ui.notify(isDoubtful ? 'warning' : 'good', mergeWords(session, result));
}

function mergeWords(session: Session, result: MergeResult): string {
  const { commits, into, marked, task_file: file } = result;
  return [
    commits.length > 0
      ? `Merged ${counted(commits.length, 'commit')} into ${into}.`
      : `${into} has this work already.`,
    file !== null &&
      marked.length > 0 &&
      `Marked ${counted(marked.length, 'task')} done in ${session.shorten(file)}, uncommitted.`,
    result.is_new_combination && 'No check has seen the files as they are now.',
    ...result.warnings,
  ]
    .filter(Boolean)
    .join(' ');
}

function clashWords({ into, branch }: MergeResult, { files, against, at }: Clash): ClashWords {
  if (against === 'uncommitted_work') {
    const cause = 'Merging would overwrite your uncommitted work, in:';
    return { cause, files, advice: 'Commit, stash or move them, and merge again.' };
  }
  const byHand = `resolve it by hand: git merge ${branch}`;
  return at?.task
    ? {
        cause: `Task '${at.task}' clashes with ${into}, in:`,
        files,
        advice: `Untick it, or ${byHand}`,
      }
    : { cause: `The work clashes with ${into}, in:`, files, advice: `You can ${byHand}` };
}
