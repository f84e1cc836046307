import { plainText, type Stage } from '@cli-router/core/internal';
import { changeStage, insertStage } from '../config/stage-edits.js';
import { toDisplay, toTemplate, variableProblem, VARIABLES } from '../config/variables.js';
import type { Session } from '../session.js';
import { table, type Cell } from '../text/table.js';
import type { KeyHelp } from '../ui/screen.js';
import { askText } from '../widgets/editor.js';
import { list } from '../widgets/menu.js';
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

export async function stageConfigurationScreen(session: Session): Promise<void> {
  let selected: string | undefined;
  for (;;) {
    const { stages } = session.workflow;
    const choice = await session.ui.show(
      list({
        title: TITLE,
        header: ['Stage', 'Model Config', 'Prompt'],
        rows: stageRows(session, stages),
        empty: 'This workflow has no stages. Press a to add one.',
        selected,
        note: session.stageSavingNote,
        actions: ACTIONS,
      }),
    );
    if (!choice) return;
    const { action, id } = choice;
    const stage = stages.find((each) => each.id === id);
    selected = id;
    if (action === 'add') selected = (await addStage(session, stage)) ?? id;
    else if (action !== 'edit' && action !== 'model')
      selected = await runStageAction(session, action, id, TITLE);
    else if (stage) await editStage(session, stage, action === 'edit');
  }
}

async function editStage(session: Session, stage: Stage, withPrompt: boolean): Promise<void> {
  const title = [...TITLE, stage.id];
  const before = toDisplay(plainText(stage.template));
  const text = withPrompt ? await askPrompt(session, title, before) : before;
  if (text === undefined) return;
  const route = await pickTool(session, title, stage.pin.cli);
  if (!route) return;
  const template = text === before ? undefined : toTemplate(text);
  if (await editStages(session, changeStage(stage.id, { template, ...route }))) {
    session.ui.notify('good', `Updated ${stage.id}.`);
  }
}

/** Returns the new stage's id. */
async function addStage(session: Session, after: Stage | undefined): Promise<string | undefined> {
  const id = await askName(session.ui, {
    title: [...TITLE, 'New stage'],
    label: "The stage's id",
    isTaken: (name) => session.workflow.stages.some((stage) => stage.id === name),
  });
  if (id === undefined) return undefined;
  const title = [...TITLE, id];
  const text = await askPrompt(session, title, '');
  if (text === undefined) return undefined;
  const route = await pickTool(session, title, after?.pin.cli);
  if (!route) return undefined;
  const stage = { id, tool: route.cli, input_template: toTemplate(text) };
  return (await editStages(session, insertStage(after?.id, stage))) ? id : undefined;
}

function askPrompt(
  session: Session,
  title: readonly string[],
  before: string,
): Promise<string | undefined> {
  return askText(session.ui, {
    title,
    kind: 'document',
    verb: 'save',
    label: "The stage's prompt",
    text: before,
    legend: (width) => LEGEND.map(table(LEGEND, width)),
    note: session.stageSavingNote,
    refuse: (text) => (text.trim() ? variableProblem(text, before) : 'A prompt cannot be empty.'),
  });
}
