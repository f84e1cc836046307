import {
  discardWork,
  meansTask,
  previewDiscard,
  type Discarded,
  type DiscardPreview,
} from '@cli-router/backlog/internal';
import { counted, RouterError, workName } from '@cli-router/core/internal';
import type { Context, Outcome } from '../context.js';
import type { DISCARD_OPTIONS } from '../declarations/options.js';
import { agrees, canAsk, declined } from '../output/confirm.js';
import { commitLines } from '../output/merge.js';
import { withSignals } from '../run/signals.js';
import { workOptions } from './work-options.js';

export async function discard(context: Context<typeof DISCARD_OPTIONS>): Promise<Outcome> {
  const [name] = context.operands;
  if (
    context.options.backlog !== undefined ||
    (name !== undefined && meansTask(context.here, name))
  )
    return (await import('./task.js')).drop(context);
  const options = await workOptions(context);
  const preview = await previewDiscard(options);
  const isEmpty = preview.branches.length + preview.worktrees.length === 0;
  if (!isEmpty && !context.options.yes && !(await confirm(preview)))
    return declined('Nothing was removed.');
  // The job is named by its id, as another may have become the newest during the question.
  const result = await withSignals((signal) => discardWork({ ...options, id: preview.id, signal }));
  const lines = isEmpty ? [`Nothing of ${workName(result)} is left.`] : removedLines(result);
  return { receipt: { ...result }, lines };
}

async function confirm(preview: DiscardPreview): Promise<boolean> {
  if (!canAsk())
    throw new RouterError('usage', `To remove ${amountOf(preview)} unasked, add --yes.`);
  const lines = preview.branches.flatMap(({ name, unmerged }) => [
    `${name}: ${unmerged.length > 0 ? `${counted(unmerged.length, 'commit')} not merged` : 'merged'}`,
    ...commitLines(unmerged),
  ]);
  return agrees(`Remove ${amountOf(preview)}?`, lines);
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
