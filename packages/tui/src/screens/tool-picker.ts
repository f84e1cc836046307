import { routeTo, type Tool } from '@cli-router/core/internal';
import { listProviders } from '@cli-router/workflow/internal';
import type { App } from '../app.js';
import { modelConfigOf, ownTools } from '../config/tool-edits.js';
import type { Cell } from '../text/layout.js';
import { pick } from '../widgets/menu.js';

export const TOOL_HEADER = ['Name', 'Provider', 'Model', 'Effort'];
const DEFAULT: Cell = { text: 'default', tone: 'faint' };
/** The row for 'no tool'. No real tool can have this name. */
const UNSET = '';

export function installedCell(path: string | undefined): Cell {
  return path ? { text: 'installed', tone: 'good' } : { text: 'not installed', tone: 'faint' };
}

export function toolCells(tool: Tool): Cell[] {
  const { provider, model, effort } = modelConfigOf(tool);
  const other: Cell = tool.provider ?? { text: 'own command', tone: 'faint' };
  return [tool.name, provider ?? other, model ?? DEFAULT, effort ?? DEFAULT];
}

/** Asks for a stage's model config: one of the file's, an installed provider, or none. */
export async function pickTool(
  app: App,
  title: readonly string[],
  current: string | undefined,
): Promise<{ readonly cli: string | undefined } | undefined> {
  const { config, place } = app;
  const names = new Set([
    ...ownTools(config).map(({ name }) => name),
    ...listProviders(place).flatMap(({ name, path }) => (path === undefined ? [] : name)),
    ...(current === undefined ? [] : [current]),
  ]);
  const chosen = await pick(app.ui, {
    title: [...title, 'Model Config'],
    header: TOOL_HEADER,
    rows: [
      ...[...names].map((cli) => ({
        id: cli,
        cells: toolCells(routeTo(config, { cli }, 'pin').tool),
      })),
      { id: UNSET, cells: ['(none)', { text: "the workflow's", tone: 'faint' }, '', ''] },
    ],
    selected: current ?? UNSET,
    note: app.stageSavingNote,
  });
  return chosen === undefined ? undefined : { cli: chosen === UNSET ? undefined : chosen };
}
