import { mergeWork } from '@cli-router/backlog/internal';
import { clashWords, mergeWords, type ClashWords } from '@cli-router/report/internal';
import type { App } from '../app.js';
import { fit, paint, wrapProse } from '../text/layout.js';
import { showText } from '../widgets/pager.js';
import { askYesOrNo, type ConfirmOptions } from '../widgets/questions.js';
import { waitOn } from '../widgets/wait.js';

/** Asks, merges a backlog's tasks or a run, and says how it went. */
export async function askAndMerge(
  app: App,
  asking: ConfirmOptions,
  what: { readonly id: string; readonly only?: readonly string[] | undefined },
): Promise<void> {
  const { ui, scope, signal } = app;
  const { title } = asking;
  if (!(await askYesOrNo(ui, asking))) return;
  const merging = mergeWork({ ...scope, ...what, signal });
  const result = await waitOn(ui, { title, text: 'Merging…' }, merging);
  if (result.clash) return showClash(app, title, clashWords(result.clash, result.into, result));
  const { tone, text } = mergeWords(result, scope.cwd);
  ui.notify(tone === 'good' ? 'good' : 'warning', text);
}

export async function showClash(
  { ui }: App,
  title: readonly string[],
  { cause, files, advice }: ClashWords,
): Promise<void> {
  await showText(ui, {
    title,
    lines: (width) => [
      ...wrapProse(`Nothing has changed. ${cause}`, width).map((line) => paint('bad', line)),
      ...files.map((file) => `  ${fit(file, width - 2)}`),
      '',
      ...wrapProse(advice, width),
    ],
    closesOnEnter: true,
  });
}
