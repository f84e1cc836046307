import type { App } from '../app.js';
import { paint, wrap } from '../text/layout.js';
import { askText } from '../widgets/editor.js';

/** Shows an agent's question, and takes the answer. `undefined` on Esc, or once `signal` aborts. */
export function askAnswer(
  { ui }: App,
  title: readonly string[],
  { question, signal }: { readonly question: string; readonly signal?: AbortSignal },
): Promise<string | undefined> {
  return askText(ui, {
    title: [...title, 'Question'],
    kind: 'message',
    verb: 'answer',
    head: (width) => wrap(question.trim(), width).map((line) => paint('warning', line)),
    label: 'Your answer',
    refuse: (text) => (text.trim() ? undefined : 'Type an answer, or press Esc to give none yet.'),
    signal,
  });
}
