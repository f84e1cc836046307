import { isProviderName, messageOf, type ProviderName, type Tool } from '@cli-router/core/internal';
import { discoverModels, knownModels, listProviders } from '@cli-router/workflow/internal';
import {
  addTool,
  caveatOf,
  changeTool,
  modelConfigOf,
  ownTools,
  type ModelConfig,
} from '../config/tool-edits.js';
import type { Session } from '../session.js';
import { wrapProse } from '../text/layout.js';
import { paint } from '../text/style.js';
import type { KeyHelp } from '../ui/screen.js';
import { list, pick, type Row } from '../widgets/menu.js';
import { askName } from '../widgets/questions.js';
import { UNDO } from './stages.js';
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
  const name = await askName(session.ui, { title, label: 'Its name', text, isTaken });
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

/** An answer that may be "none"; the answer itself is missing when the user cancels. */
type Setting = { readonly value: string | undefined } | undefined;

// A model or an effort never starts with a space.
const UNSET = ' unset';
const OTHER = ' other';
const OWN_COMMAND = ' own';

/** Asks for a provider, a model and an effort. Returns `undefined` if any of them is cancelled. */
async function pickModelConfig(
  session: Session,
  title: readonly string[],
  tool: Tool | undefined,
): Promise<ModelConfig | undefined> {
  const current = tool && modelConfigOf(tool);
  const providers = listProviders(session.place, { all: true });
  const first = providers.find(({ path, detected }) => detected && path !== undefined);
  const rows = providers.map(({ name, title, path }): Row => {
    const state = path === undefined ? 'not installed' : 'installed';
    return { id: name, cells: [name, title, { text: state, tone: path ? 'good' : 'faint' }] };
  });
  const isOwn = current !== undefined && current.provider === undefined;
  const chosen = await pick(session.ui, {
    title: [...title, 'Provider'],
    rows: isOwn
      ? [{ id: OWN_COMMAND, cells: ['(none)', 'Keep its own command', ''] }, ...rows]
      : rows,
    selected: current ? current.provider : first?.name,
  });
  if (chosen === undefined) return undefined;
  const provider = isProviderName(chosen) ? chosen : undefined;
  const kept = provider === current?.provider ? current : undefined;

  const model = await pickModel(session, [...title, 'Model'], provider, kept?.model);
  if (!model) return undefined;
  const efforts = providers.find(({ name }) => name === provider)?.efforts;
  const effort =
    efforts?.length === 0
      ? { value: kept?.effort }
      : await pickSetting(session, [...title, 'Effort'], kept?.effort, () => efforts ?? []);
  return effort && { provider, model: model.value, effort: effort.value };
}

/** Opens at once on the models that are known, and takes in the CLI's own list when it comes. */
async function pickModel(
  session: Session,
  title: readonly string[],
  provider: ProviderName | undefined,
  current: string | undefined,
): Promise<Setting> {
  if (provider === undefined) return pickSetting(session, title, current, () => []);
  const { place, ui } = session;
  let models = knownModels(provider, place);
  let status = `asking ${provider}…`;
  const closed = new AbortController();
  const signal = AbortSignal.any([session.signal, closed.signal]);
  void discoverModels(provider, { ...place, signal })
    .then(
      (found) => {
        models = found.models;
        status = found.source === 'discovered' ? `listed by ${provider}` : `${found.source} list`;
      },
      (error: unknown) => (status = messageOf(error)),
    )
    .finally(() => ui.refresh());
  try {
    return await pickSetting(
      session,
      title,
      current,
      () => models,
      () => status,
    );
  } finally {
    closed.abort();
  }
}

async function pickSetting(
  session: Session,
  title: readonly string[],
  current: string | undefined,
  choices: () => readonly string[],
  status?: () => string,
): Promise<Setting> {
  const rows = (): Row[] => [
    { id: UNSET, cells: ['(default)', { text: 'leave it to the CLI', tone: 'faint' }] },
    ...[...new Set([...choices(), ...(current ? [current] : [])])].map((id): Row => ({
      id,
      cells: [id, { text: id === current ? 'current' : '', tone: 'faint' }],
    })),
    { id: OTHER, cells: ['(other)', { text: 'type a name', tone: 'faint' }] },
  ];
  const chosen = await pick(session.ui, { title, rows, selected: current, status });
  if (chosen === UNSET) return { value: undefined };
  const value =
    chosen === OTHER
      ? await askName(session.ui, { title, label: 'Its name', text: current })
      : chosen;
  return value === undefined ? undefined : { value };
}
