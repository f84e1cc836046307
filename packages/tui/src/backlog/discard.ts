import {
  discardWork,
  previewDiscard,
  type Backlog,
  type Discarded,
} from '@cli-router/backlog/internal';
import { counted, shortCommit } from '@cli-router/core/internal';
import type { Session } from '../session.js';
import { fit, wrap } from '../text/layout.js';
import { askYesOrNo } from '../widgets/questions.js';
import { GO_BACK, pager } from '../widgets/pager.js';
import { waitOn } from '../widgets/wait.js';

export async function discard(
  { ui, scope, signal }: Session,
  from: readonly string[],
  { id }: Backlog,
): Promise<void> {
  const title = [...from, 'Discard'];
  const options = { ...scope, id, signal };
  const { branches, worktrees } = await previewDiscard(options);
  if (branches.length + worktrees.length === 0) {
    ui.notify('accent', 'Nothing of it is left.');
    return;
  }
  const lost = branches.flatMap(({ unmerged }) => unmerged.map((commit) => commit.title));
  const isWanted = await askYesOrNo(ui, {
    title,
    lines: (width) => [
      `${counted(lost.length, 'commit')} not merged`,
      ...lost.map((text) => `  ${fit(text, width - 2)}`),
    ],
    question: 'Remove its branches and worktrees?',
  });
  if (!isWanted) return;
  const result = await waitOn(ui, { title, text: 'Removing…' }, discardWork(options));
  const lines = (width: number): string[] => wrap(waysBack(result), width);
  await ui.show(
    pager({ title, lines, actions: { back: { ...GO_BACK, keys: ['escape', 'enter'] } } }),
  );
}

function waysBack({ branches, saved }: Discarded): string {
  return [
    'Removed. To have the work back:',
    '',
    ...branches.map(({ name, tip }) => `git branch ${name} ${shortCommit(tip)}`),
    ...saved.map(
      ({ commit }) => `git branch unfinished-${shortCommit(commit)} ${shortCommit(commit)}`,
    ),
  ].join('\n');
}
