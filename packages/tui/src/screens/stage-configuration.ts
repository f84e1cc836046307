import { plainText, type Stage } from '@cli-router/core/internal';
import type { App } from '../app.js';
import { changeStage, insertStage } from '../config/stage-edits.js';
import { toDisplay, toTemplate, variableProblem, VARIABLES } from '../config/variables.js';
import { table, type Cell } from '../text/layout.js';
import type { KeyHelp } from '../ui/screen.js';
import { askText } from '../widgets/editor.js';
import { chooseAction } from '../widgets/menu.js';
import { askName } from '../widgets/questions.js';
import { editStages, runStageAction, STAGE_ACTIONS, stageRows } from './stages.js';
import { pickTool } from './tool-picker.js';

const TITLE = ['Stage configuration'];
const ACTIONS = {
  edit: {
    keys: ['enter'],
    hint: 'edit',
    help: "Edit the stage's prompt, then choose its model config",
  },
  model: { keys: ['m'], hint: 'model', help: 'Choose only its model config' },
  add: { keys: ['a'], hint: 'add', help: 'Add a stage of your own after this one' },
  ...STAGE_ACTIONS,
} satisfies Record<string, KeyHelp>;

const LEGEND = VARIABLES.map(({ name, meaning }): Cell[] => [
  { text: `[${name}]`, tone: 'accent' },
  { text: meaning, tone: 'faint' },
]);

export async function stageConfigurationScreen(app: App): Promise<void> {
  let selected: string | undefined;
  for (;;) {
    const { stages } = app.workflow;
    const choice = await chooseAction(app.ui, {
      title: TITLE,
      header: ['Stage', 'Model Config', 'Prompt'],
      rows: stageRows(app, stages),
      empty: 'This workflow has no stages. Press a to add one.',
      selected,
      note: app.stageSavingNote,
      actions: ACTIONS,
    });
    if (!choice) return;
    const { action, id } = choice;
    const stage = stages.find((each) => each.id === id);
    selected = id;
    if (action === 'add') selected = (await addStage(app, stage)) ?? id;
    else if (action !== 'edit' && action !== 'model')
      selected = await runStageAction(app, action, id, TITLE);
    else if (stage) await editStage(app, stage, action === 'edit');
  }
}

async function editStage(app: App, stage: Stage, withPrompt: boolean): Promise<void> {
  const title = [...TITLE, stage.id];
  const before = toDisplay(plainText(stage.template));
  const text = withPrompt ? await askPrompt(app, title, before) : before;
  if (text === undefined) return;
  const route = await pickTool(app, title, stage.pin.cli);
  if (!route) return;
  const template = text === before ? undefined : toTemplate(text);
  if (await editStages(app, changeStage(stage.id, { template, ...route }))) {
    app.ui.notify('good', `Updated ${stage.id}.`);
  }
}

/** Returns the new stage's id. */
async function addStage(app: App, after: Stage | undefined): Promise<string | undefined> {
  const id = await askName(app.ui, {
    title: [...TITLE, 'New stage'],
    label: "The stage's id",
    isTaken: (name) => app.workflow.stages.some((stage) => stage.id === name),
  });
  if (id === undefined) return undefined;
  const title = [...TITLE, id];
  const text = await askPrompt(app, title, '');
  if (text === undefined) return undefined;
  const route = await pickTool(app, title, after?.pin.cli);
  if (!route) return undefined;
  const stage = { id, tool: route.cli, input_template: toTemplate(text) };
  return (await editStages(app, insertStage(after?.id, stage))) ? id : undefined;
}

function askPrompt(
  app: App,
  title: readonly string[],
  before: string,
): Promise<string | undefined> {
  return askText(app.ui, {
    title,
    kind: 'document',
    verb: 'save',
    label: "The stage's prompt",
    text: before,
    legend: (width) => LEGEND.map(table(LEGEND, width)),
    note: app.stageSavingNote,
    refuse: (text) => (text.trim() ? variableProblem(text, before) : 'A prompt cannot be empty.'),
  });
}
