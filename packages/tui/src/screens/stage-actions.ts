// What both the Workflow screen and Stage configuration can do to a stage.
import { insertStage, inWorkflow, removeStage, type StageEdit } from '../config/stage-edits.js';
import { copyOf } from '../config/stage-library.js';
import type { Session } from '../session.js';
import type { KeyHelp } from '../ui/screen.js';
import { pick } from '../widgets/list.js';
import { stageRows } from './stage-rows.js';

export const UNDO: KeyHelp = { keys: ['z'], help: 'Undo the last edit' };

export const STAGE_ACTIONS = {
  insert: { keys: ['i'], hint: 'insert', help: 'Insert a stage from the library after this one' },
  remove: { keys: ['x'], hint: 'remove', help: 'Remove the stage' },
  undo: UNDO,
} satisfies Record<string, KeyHelp>;

export function editStages(session: Session, edit: StageEdit): Promise<boolean> {
  return session.edit(inWorkflow(session.workflowName, edit));
}

/** Returns the id of the stage that the cursor should then be on. */
export async function runStageAction(
  session: Session,
  action: keyof typeof STAGE_ACTIONS,
  id: string | undefined,
  title: readonly string[],
): Promise<string | undefined> {
  if (action === 'insert') return (await insertFromLibrary(session, id, title)) ?? id;
  const { stages } = session.workflow;
  const index = stages.findIndex((stage) => stage.id === id);
  if (action === 'undo') await session.undo();
  else if (id !== undefined && (await editStages(session, removeStage(id)))) {
    const named = stages.filter(
      (stage) => stage.id !== id && [...stage.needs, stage.onReject?.retryFrom].includes(id),
    );
    const mended =
      named.length > 0 ? `, and its name from ${named.map((stage) => stage.id).join(', ')}` : '';
    session.ui.notify('accent', `Removed ${id}${mended}. Press z to undo.`);
  }
  const left = session.workflow.stages;
  return (left.find((stage) => stage.id === id) ?? left[index] ?? left.at(-1))?.id;
}

async function insertFromLibrary(
  session: Session,
  after: string | undefined,
  title: readonly string[],
): Promise<string | undefined> {
  const { config, workflow } = session;
  const chosen = await pick(session.ui, {
    title: [...title, 'Stage library'],
    header: ['Stage', 'Route', 'Prompt'],
    // Nothing stops a stage library from using an id twice.
    rows: stageRows(session, config.stageLibrary).map((row, index) => ({
      ...row,
      id: String(index),
    })),
    empty: 'The stage library is empty. Add stages under stage_library in the config.',
  });
  const template = chosen === undefined ? undefined : config.stageLibrary[Number(chosen)];
  if (!template) return undefined;
  const stage = copyOf(config, template, workflow.stages);
  return (await editStages(session, insertStage(after, stage))) ? stage.id : undefined;
}
