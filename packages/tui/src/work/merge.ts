import { mergeWork } from '@cli-router/backlog/internal';
import { clashWords, mergeWords } from '@cli-router/report/internal';
import type { Session } from '../session.js';
import { askYesOrNo, type ConfirmOptions } from '../widgets/questions.js';
import { waitOn } from '../widgets/wait.js';
import { showClash } from './clash-screen.js';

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
  if (result.clash) return showClash(session, title, clashWords(result.clash, result.into, result));
  const { isDoubtful, text } = mergeWords(result, scope.cwd);
  ui.notify(isDoubtful ? 'warning' : 'good', text);
}
