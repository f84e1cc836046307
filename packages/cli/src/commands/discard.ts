import { isatty } from 'node:tty';
import {
  discardWork,
  matchTask,
  previewDiscard,
  type Discarded,
  type DiscardPreview,
} from '@cli-router/backlog/internal';
import { counted, RouterError, workName } from '@cli-router/core/internal';
import type { Context, Outcome } from '../context.js';
import type { DISCARD_OPTIONS } from '../declarations/options.js';
import { commitLines } from '../output/merge.js';
import { printLines } from '../output/print.js';
import { withSignals } from '../run/signals.js';
import { workOptions } from './work-options.js';

export async function discard(context: Context<typeof DISCARD_OPTIONS>): Promise<Outcome> {
  const [name] = context.operands;
  const namesTask =
    context.options.backlog ?? (name === undefined ? undefined : matchTask(context.here, name));
  if (namesTask !== undefined) return (await import('./task.js')).drop(context);
  const options = await workOptions(context);
  const preview = await previewDiscard(options);
  const isEmpty = preview.branches.length + preview.worktrees.length === 0;
  if (!isEmpty && !context.options.yes && !(await confirm(preview))) {
    const error = 'Nothing was removed.';
    return { receipt: { exit_code: 1, error }, print: () => printLines([error], 'stderr') };
  }
  // The job is named by its id, as another may have become the newest during the question.
  const result = await withSignals((signal) => discardWork({ ...options, id: preview.id, signal }));
  const lines = isEmpty ? [`Nothing of ${workName(result)} is left.`] : removedLines(result);
  return { receipt: { ...result }, print: () => printLines(lines) };
}

async function confirm(preview: DiscardPreview): Promise<boolean> {
  if (!isatty(0) || !isatty(2))
    throw new RouterError('usage', `To remove ${amountOf(preview)} unasked, add --yes.`);
  printLines(
    preview.branches.flatMap(({ name, unmerged }) => [
      `${name}: ${unmerged.length > 0 ? `${counted(unmerged.length, 'commit')} not merged` : 'merged'}`,
      ...commitLines(unmerged),
    ]),
    'stderr',
  );
  const { askYesOrNo } = await import('../output/ask.js');
  return askYesOrNo(`Remove ${amountOf(preview)}?`);
}

function removedLines(result: Discarded): string[] {
  const { branches, saved } = result;
  return [
    `Removed ${amountOf(result)}.`,
    branches.length > 0 ? 'To have a branch back:' : [],
    branches.flatMap(({ name, tip, unmerged }) => [
      `  git branch ${name} ${tip}`,
      ...commitLines(unmerged).map((line) => `  ${line}`),
    ]),
    saved.length > 0 ? ['Unfinished work was saved as:', ...commitLines(saved)] : [],
  ].flat();
}

function amountOf(preview: DiscardPreview): string {
  const { branches, worktrees } = preview;
  const parts = [
    branches.length > 0 && counted(branches.length, 'branch', 'branches'),
    worktrees.length > 0 && counted(worktrees.length, 'worktree'),
  ];
  return `${parts.filter(Boolean).join(' and ')} of ${workName(preview)}`;
}
