import { isProviderName, messageOf, type ProviderName, type Tool } from '@cli-router/core/internal';
import { discoverModels, knownModels, listProviders } from '@cli-router/workflow/internal';
import type { App } from '../app.js';
import {
  addTool,
  caveatOf,
  changeTool,
  modelConfigOf,
  ownTools,
  type ModelConfig,
} from '../config/tool-edits.js';
import { paint, wrapProse } from '../text/layout.js';
import type { KeyHelp } from '../ui/screen.js';
import { chooseAction, pick, type Row } from '../widgets/menu.js';
import { askName } from '../widgets/questions.js';
import { UNDO } from './stages.js';
import { installedCell, TOOL_HEADER, toolCells } from './tool-picker.js';

const TITLE = ['Model Config'];
const ACTIONS = {
  edit: { keys: ['e'], hint: 'edit', help: 'Choose its provider, model and effort' },
  add: { keys: ['a'], hint: 'add', help: 'Add a model config' },
  undo: UNDO,
  explain: { keys: ['enter'] },
} satisfies Record<string, KeyHelp>;

export async function modelConfigScreen(app: App): Promise<void> {
  let selected: string | undefined;
  for (;;) {
    const tools = ownTools(app.config);
    const choice = await chooseAction(app.ui, {
      title: TITLE,
      header: TOOL_HEADER,
      rows: tools.map((tool) => ({
        id: tool.name,
        cells: toolCells(tool),
        detail: (width) => detailOf(app, tool, width),
      })),
      empty: 'There are no model configs yet. Press a to add one.',
      selected,
      note: app.savingNote,
      actions: ACTIONS,
    });
    if (!choice) return;
    const tool = tools.find(({ name }) => name === choice.id);
    selected = choice.id;
    if (choice.action === 'add') selected = (await add(app)) ?? selected;
    else if (choice.action === 'undo') await app.undo();
    else if (choice.action === 'edit' && tool) await edit(app, tool);
    else if (tool) app.ui.notify('accent', `Press e to edit ${tool.name}.`);
  }
}

async function edit(app: App, tool: Tool): Promise<void> {
  const wanted = await pickModelConfig(app, [...TITLE, tool.name], tool);
  if (!wanted || !(await app.edit(changeTool(tool.name, wanted)))) return;
  const caveat = caveatOf(tool, wanted);
  if (caveat === undefined) app.ui.notify('good', `Updated ${tool.name}.`);
  else app.ui.notify('warning', `Updated ${tool.name}. ${caveat} Press z to undo.`);
}

/** Returns the new model config's name. */
async function add(app: App): Promise<string | undefined> {
  const title = [...TITLE, 'New'];
  const wanted = await pickModelConfig(app, title, undefined);
  if (!wanted) return undefined;
  const isTaken = (name: string): boolean => app.config.tools.has(name);
  const stem = [wanted.provider, wanted.model].filter(Boolean).join('-');
  let text = stem;
  for (let n = 2; isTaken(text); n++) text = `${stem}-${n}`;
  const name = await askName(app.ui, { title, label: 'Its name', text, isTaken });
  if (name === undefined || !(await app.edit(addTool(name, wanted)))) return undefined;
  app.ui.notify('good', `Added ${name}. Give it to a stage in Stage configuration.`);
  return name;
}

function detailOf(app: App, tool: Tool, width: number): string[] {
  const { workflow } = app;
  const users = workflow.stages.flatMap(({ id, pin, fallbacks }) => {
    if ((pin.cli ?? workflow.route.cli) === tool.name) return id;
    return fallbacks.some(({ cli }) => cli === tool.name) ? `${id} (as a fallback)` : [];
  });
  const usedBy = users.length > 0 ? wrapProse(`Used by ${users.join(', ')}`, width) : [];
  return [
    ...wrapProse(app.redact(commandOf(tool)), width),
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
  app: App,
  title: readonly string[],
  tool: Tool | undefined,
): Promise<ModelConfig | undefined> {
  const current = tool && modelConfigOf(tool);
  const providers = listProviders(app.place, { all: true });
  const first = providers.find(({ path, detected }) => detected && path !== undefined);
  const rows = providers.map(({ name, title, path }): Row => ({
    id: name,
    cells: [name, title, installedCell(path)],
  }));
  const isOwn = current !== undefined && current.provider === undefined;
  const chosen = await pick(app.ui, {
    title: [...title, 'Provider'],
    rows: isOwn
      ? [{ id: OWN_COMMAND, cells: ['(none)', 'Keep its own command', ''] }, ...rows]
      : rows,
    selected: current ? current.provider : first?.name,
  });
  if (chosen === undefined) return undefined;
  const provider = isProviderName(chosen) ? chosen : undefined;
  const kept = provider === current?.provider ? current : undefined;

  const model = await pickModel(app, [...title, 'Model'], provider, kept?.model);
  if (!model) return undefined;
  const efforts = providers.find(({ name }) => name === provider)?.efforts;
  const effort =
    efforts?.length === 0
      ? { value: kept?.effort }
      : await pickSetting(app, [...title, 'Effort'], kept?.effort, () => efforts ?? []);
  return effort && { provider, model: model.value, effort: effort.value };
}

/** Opens at once on the models that are known, and takes in the CLI's own list when it comes. */
async function pickModel(
  app: App,
  title: readonly string[],
  provider: ProviderName | undefined,
  current: string | undefined,
): Promise<Setting> {
  if (provider === undefined) return pickSetting(app, title, current, () => []);
  const { place, ui } = app;
  let models = knownModels(provider, place);
  let status = `asking ${provider}…`;
  const closed = new AbortController();
  const signal = AbortSignal.any([app.signal, closed.signal]);
  void discoverModels(provider, { ...place, signal })
    .then(
      (found) => {
        models = found.models;
        status = found.source === 'discovered' ? `listed by ${provider}` : `${found.source} list`;
      },
      (error: unknown) => (status = messageOf(error)),
    )
    .finally(() => ui.refresh());
  return pickSetting(
    app,
    title,
    current,
    () => models,
    () => status,
  ).finally(() => closed.abort());
}

async function pickSetting(
  app: App,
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
  const chosen = await pick(app.ui, { title, rows, selected: current, status });
  if (chosen === UNSET) return { value: undefined };
  const value =
    chosen === OTHER ? await askName(app.ui, { title, label: 'Its name', text: current }) : chosen;
  return value === undefined ? undefined : { value };
}
