import { runRequest } from '../run/run-and-show.js';
import type { Session } from '../session.js';
import { firstLines, wrapProse } from '../text/layout.js';
import { paint } from '../text/style.js';
import { askText } from '../widgets/editor.js';
import { stageChain } from './stages.js';

export async function askAndRun(
  session: Session,
  title: readonly string[] = ['Prompt'],
): Promise<void> {
  let text: string | undefined;
  // If the run is refused, the editor opens again with the same text.
  do text = await askRequest(session, { title, verb: 'run', text });
  while (text !== undefined && !(await runRequest(session, text)));
}

export function askRequest(
  session: Session,
  options: { title: readonly string[]; verb: string; text: string | undefined },
): Promise<string | undefined> {
  const chain = stageChain(session.workflow);
  return askText(session.ui, {
    ...options,
    kind: 'message',
    label: 'What should the agents do?',
    legend: (width) => firstLines(wrapProse(chain, width), 3).map((line) => paint('faint', line)),
    refuse: (text) => (text.trim() ? undefined : 'Type a request first.'),
  });
}
