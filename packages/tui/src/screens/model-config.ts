import type { Tool } from '@cli-router/core/internal';
import { addTool, caveatOf, changeTool, ownTools } from '../config/tool-edits.js';
import type { Session } from '../session.js';
import { wrapProse } from '../text/layout.js';
import { paint } from '../text/style.js';
import type { KeyHelp } from '../ui/screen.js';
import { list } from '../widgets/list.js';
import { pickModelConfig } from './model-pickers.js';
import { askName } from './name.js';
import { UNDO } from './stage-actions.js';
import { TOOL_HEADER, toolCells } from './tool-picker.js';

const TITLE = ['Model Config'];
const ACTIONS = {
  edit: { keys: ['e'], hint: 'edit', help: 'Choose its provider, model and effort' },
  add: { keys: ['a'], hint: 'add', help: 'Add a model config' },
  undo: UNDO,
  explain: { keys: ['enter'] },
} satisfies Record<string, KeyHelp>;

export async function modelConfigScreen(session: Session): Promise<void> {
  let selected: string | undefined;
  for (;;) {
    const tools = ownTools(session.config);
    const choice = await session.ui.show(
      list({
        title: TITLE,
        header: TOOL_HEADER,
        rows: tools.map((tool) => ({
          id: tool.name,
          cells: toolCells(tool),
          detail: (width) => detailOf(session, tool, width),
        })),
        empty: 'There are no model configs yet. Press a to add one.',
        selected,
        note: session.savingNote,
        actions: ACTIONS,
      }),
    );
    if (!choice) return;
    const tool = tools.find(({ name }) => name === choice.id);
    selected = choice.id;
    if (choice.action === 'add') selected = (await add(session)) ?? selected;
    else if (choice.action === 'undo') await session.undo();
    else if (choice.action === 'edit' && tool) await edit(session, tool);
    else if (tool) session.ui.notify('accent', `Press e to edit ${tool.name}.`);
  }
}

async function edit(session: Session, tool: Tool): Promise<void> {
  const wanted = await pickModelConfig(session, [...TITLE, tool.name], tool);
  if (!wanted || !(await session.edit(changeTool(tool.name, wanted)))) return;
  const caveat = caveatOf(tool, wanted);
  if (caveat === undefined) session.ui.notify('good', `Updated ${tool.name}.`);
  else session.ui.notify('warning', `Updated ${tool.name}. ${caveat} Press z to undo.`);
}

/** Returns the new model config's name. */
async function add(session: Session): Promise<string | undefined> {
  const title = [...TITLE, 'New'];
  const wanted = await pickModelConfig(session, title, undefined);
  if (!wanted) return undefined;
  const isTaken = (name: string): boolean => session.config.tools.has(name);
  const stem = [wanted.provider, wanted.model].filter(Boolean).join('-');
  let text = stem;
  for (let n = 2; isTaken(text); n++) text = `${stem}-${n}`;
  const name = await askName(session, { title, label: 'Its name', text, isTaken });
  if (name === undefined || !(await session.edit(addTool(name, wanted)))) return undefined;
  session.ui.notify('good', `Added ${name}. Give it to a stage in Stage configuration.`);
  return name;
}

function detailOf(session: Session, tool: Tool, width: number): string[] {
  const { workflow } = session;
  const users = workflow.stages.flatMap(({ id, pin, fallbacks }) => {
    if ((pin.cli ?? workflow.route.cli) === tool.name) return id;
    return fallbacks.some(({ cli }) => cli === tool.name) ? `${id} (as a fallback)` : [];
  });
  const usedBy = users.length > 0 ? wrapProse(`Used by ${users.join(', ')}`, width) : [];
  return [
    ...wrapProse(session.redact(commandOf(tool)), width),
    ...usedBy.map((line) => paint('faint', line)),
  ];
}

function commandOf(tool: Tool): string {
  if (tool.kind === 'command') return tool.command.join(' ');
  if (tool.provider === 'acp') return [tool.executable, ...tool.extraArgs].join(' ');
  return [`The built-in command for ${tool.provider}`, tool.extraArgs.join(' ')]
    .filter(Boolean)
    .join(', with ');
}
