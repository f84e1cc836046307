import { oneLine } from '@cli-router/core/internal';
import { moveStage, toggleStage } from '../config/stage-edits.js';
import { runRequest } from '../run/run-and-show.js';
import type { Session } from '../session.js';
import type { KeyHelp } from '../ui/screen.js';
import { list, tickMark } from '../widgets/menu.js';
import { askAndRun, askRequest } from './prompt.js';
import { editStages, runStageAction, STAGE_ACTIONS, stageRows } from './stages.js';

const TITLE = ['Workflow'];
const REQUEST_TITLE = [...TITLE, 'Prompt'];
const ACTIONS = {
  run: { keys: ['enter'], hint: 'run', help: 'Run the ticked stages, in this order' },
  toggle: { keys: ['space'], hint: 'tick', help: 'Tick or untick the stage' },
  up: { keys: ['u'], label: 'u d', hint: 'move', help: 'Move the stage up or down' },
  down: { keys: ['d'] },
  ...STAGE_ACTIONS,
  request: { keys: ['p'], help: 'Set the request that Enter runs' },
} satisfies Record<string, KeyHelp>;

export async function workflowScreen(session: Session): Promise<void> {
  let selected: string | undefined;
  for (;;) {
    const { request, workflow } = session;
    const choice = await session.ui.show(
      list({
        title: TITLE,
        intro: request && `Request: ${oneLine(session.redact(request), 120)}`,
        header: ['', 'Stage', 'Route', 'Prompt'],
        rows: stageRows(session, workflow.stages).map((row) => ({
          ...row,
          cells: [tickMark(row.stage.enabled), ...row.cells],
        })),
        empty: 'This workflow has no stages. Press i to insert one.',
        selected,
        note: session.stageSavingNote,
        actions: ACTIONS,
      }),
    );
    if (!choice) return;
    selected = await act(session, choice.action, choice.id);
  }
}

async function act(
  session: Session,
  action: keyof typeof ACTIONS,
  id: string | undefined,
): Promise<string | undefined> {
  switch (action) {
    case 'run':
      await run(session);
      return id;
    case 'request':
      session.request =
        (await askRequest(session, {
          title: REQUEST_TITLE,
          verb: 'keep',
          text: session.request,
        })) ?? session.request;
      return id;
    case 'toggle':
      if (id !== undefined) await editStages(session, toggleStage(id));
      return id;
    case 'up':
    case 'down':
      if (id !== undefined) await editStages(session, moveStage(id, action === 'up' ? -1 : 1));
      return id;
    default:
      return runStageAction(session, action, id, TITLE);
  }
}

async function run(session: Session): Promise<void> {
  if (!session.workflow.stages.some(({ enabled }) => enabled)) {
    session.ui.notify('bad', 'Tick at least one stage, with Space.');
    return;
  }
  // A request that is asked for is not kept, or one Enter too many would pay for it again.
  if (session.request === undefined) await askAndRun(session, REQUEST_TITLE);
  else await runRequest(session, session.request);
}
