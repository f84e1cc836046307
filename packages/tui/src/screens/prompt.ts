import type { App } from '../app.js';
import { runRequest } from '../run/run-and-show.js';
import { firstLines, paint, wrapProse } from '../text/layout.js';
import { askText } from '../widgets/editor.js';
import { stageChain } from './stages.js';

export async function askAndRun(app: App, title: readonly string[] = ['Prompt']): Promise<void> {
  let text: string | undefined;
  // If the run is refused, the editor opens again with the same text.
  do text = await askRequest(app, { title, verb: 'run', text });
  while (text !== undefined && !(await runRequest(app, text)));
}

export function askRequest(
  app: App,
  options: { title: readonly string[]; verb: string; text: string | undefined },
): Promise<string | undefined> {
  const chain = stageChain(app.workflow);
  return askText(app.ui, {
    ...options,
    kind: 'message',
    label: 'What should the agents do?',
    legend: (width) => firstLines(wrapProse(chain, width), 3).map((line) => paint('faint', line)),
    refuse: (text) => (text.trim() ? undefined : 'Type a request first.'),
  });
}
