import { isProviderName, messageOf, type ProviderName, type Tool } from '@cli-router/core/internal';
import { discoverModels, knownModels, listProviders } from '@cli-router/workflow/internal';
import { modelConfigOf, type ModelConfig } from '../config/tool-edits.js';
import type { Session } from '../session.js';
import type { Row } from '../widgets/list.js';
import { pick } from '../widgets/list.js';
import { askName } from './name.js';

/** An answer that may be "none"; the answer itself is missing when the user cancels. */
type Setting = { readonly value: string | undefined } | undefined;

// A model or an effort never starts with a space.
const UNSET = ' unset';
const OTHER = ' other';
const OWN_COMMAND = ' own';

/** Asks for a provider, a model and an effort. Returns `undefined` if any of them is cancelled. */
export async function pickModelConfig(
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
    chosen === OTHER ? await askName(session, { title, label: 'Its name', text: current }) : chosen;
  return value === undefined ? undefined : { value };
}
