import { oneLine } from '@cli-router/core/internal';
import type { App } from '../app.js';
import { moveStage, toggleStage } from '../config/stage-edits.js';
import { runRequest } from '../run/run-and-show.js';
import type { KeyHelp } from '../ui/screen.js';
import { chooseAction, tickMark } from '../widgets/menu.js';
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

export async function workflowScreen(app: App): Promise<void> {
  let selected: string | undefined;
  for (;;) {
    const { request, workflow } = app;
    const choice = await chooseAction(app.ui, {
      title: TITLE,
      intro: request && `Request: ${oneLine(app.redact(request), 120)}`,
      header: ['', 'Stage', 'Route', 'Prompt'],
      rows: stageRows(app, workflow.stages).map((row) => ({
        ...row,
        cells: [tickMark(row.stage.enabled), ...row.cells],
      })),
      empty: 'This workflow has no stages. Press i to insert one.',
      selected,
      note: app.stageSavingNote,
      actions: ACTIONS,
    });
    if (!choice) return;
    const { action, id } = choice;
    selected = id;
    if (action === 'run') await run(app);
    else if (action === 'request') {
      const asking = { title: REQUEST_TITLE, verb: 'keep', text: request };
      app.request = (await askRequest(app, asking)) ?? request;
    } else if (action !== 'toggle' && action !== 'up' && action !== 'down')
      selected = await runStageAction(app, action, id, TITLE);
    else if (id !== undefined) {
      const edit = action === 'toggle' ? toggleStage(id) : moveStage(id, action === 'up' ? -1 : 1);
      await editStages(app, edit);
    }
  }
}

async function run(app: App): Promise<void> {
  if (!app.workflow.stages.some(({ enabled }) => enabled)) {
    app.ui.notify('bad', 'Tick at least one stage, with Space.');
    return;
  }
  // A request that is asked for is not kept, or one Enter too many would pay for it again.
  if (app.request === undefined) await askAndRun(app, REQUEST_TITLE);
  else await runRequest(app, app.request);
}
