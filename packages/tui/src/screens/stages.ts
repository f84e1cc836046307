import {
  counted,
  resolveRoute,
  routeName,
  type Route,
  type Stage,
  type Workflow,
} from '@cli-router/core/internal';
import { listProviders } from '@cli-router/workflow/internal';
import type { App } from '../app.js';
import {
  copyOf,
  insertStage,
  inWorkflow,
  removeStage,
  type StageEdit,
} from '../config/stage-edits.js';
import { modelConfigOf } from '../config/tool-edits.js';
import { toDisplay } from '../config/variables.js';
import { paint, wrap, wrapProse } from '../text/layout.js';
import type { KeyHelp } from '../ui/screen.js';
import { pick, type Row } from '../widgets/menu.js';

/** More of a prompt than any window shows; wrapping all of a huge one would slow each key. */
const PREVIEW_LENGTH = 4000;

/** A row for each stage: its id, its route and the start of its prompt. */
export function stageRows(app: App, stages: readonly Stage[]): (Row & { readonly stage: Stage })[] {
  const { config, workflow } = app;
  const installed = listProviders(app.place).find(({ path }) => path !== undefined)?.name;
  return stages.map((stage) => {
    const route = resolveRoute(stage, { config, workflow, detect: () => installed ?? 'claude' });
    const isUnrouted = route.source === 'auto' && installed === undefined;
    const prompt = toDisplay(stage.template.slice(0, PREVIEW_LENGTH));
    return {
      stage,
      id: stage.id,
      cells: [
        { text: stage.id, tone: stage.enabled ? undefined : 'faint' },
        isUnrouted
          ? { text: 'none installed', tone: 'bad' }
          : { text: routeLabel(route), tone: stage.enabled ? 'accent' : 'faint' },
        { text: prompt, tone: 'faint' },
      ],
      detail: (width) => [
        ...wrapProse(traitsOf(stage, route).join(' · '), width).map((line) => paint('faint', line)),
        ...wrap(prompt.trimEnd(), width),
      ],
    };
  });
}

export function stageChain({ stages }: Workflow): string {
  const ids = stages.filter(({ enabled }) => enabled).map(({ id }) => id);
  const isChain = stages.every(({ after }) => after === undefined);
  return ids.join(isChain ? ' → ' : ', ') || 'no stage is enabled';
}

function routeLabel({ tool, model, effort }: Route): string {
  const own = modelConfigOf(tool);
  return routeName({ tool: tool.name, model: model ?? own.model, effort: effort ?? own.effort });
}

function traitsOf(stage: Stage, route: Route): string[] {
  const { fallbacks, after, outputFile, checks, onReject } = stage;
  return [
    stage.access === 'edit' ? 'may edit files' : 'read-only',
    route.source === 'auto' && 'runs on the first installed provider',
    after && (after.length > 0 ? `after ${after.join(', ')}` : 'starts at once'),
    stage.approve && 'asks for approval',
    fallbacks.length > 0 && `falls back to ${fallbacks.map(({ cli }) => cli).join(', ')}`,
    outputFile !== undefined && `writes ${outputFile}`,
    checks.length > 0 && counted(checks.length, 'check'),
    onReject && `retries from ${onReject.retryFrom}, up to ${onReject.maxRounds} rounds`,
  ].filter((trait) => typeof trait === 'string');
}

// What both the Workflow screen and Stage configuration can do to a stage.

export const UNDO: KeyHelp = { keys: ['z'], help: 'Undo the last edit' };

export const STAGE_ACTIONS = {
  insert: { keys: ['i'], hint: 'insert', help: 'Insert a stage from the library after this one' },
  remove: { keys: ['x'], hint: 'remove', help: 'Remove the stage' },
  undo: UNDO,
} satisfies Record<string, KeyHelp>;

export function editStages(app: App, edit: StageEdit): Promise<boolean> {
  return app.edit(inWorkflow(app.workflowName, edit));
}

/** Returns the id of the stage that the cursor should then be on. */
export async function runStageAction(
  app: App,
  action: keyof typeof STAGE_ACTIONS,
  id: string | undefined,
  title: readonly string[],
): Promise<string | undefined> {
  if (action === 'insert') return (await insertFromLibrary(app, id, title)) ?? id;
  const { stages } = app.workflow;
  const index = stages.findIndex((stage) => stage.id === id);
  if (action === 'undo') await app.undo();
  else if (id !== undefined && (await editStages(app, removeStage(id)))) {
    const named = stages.filter(
      (stage) => stage.id !== id && [...stage.needs, stage.onReject?.retryFrom].includes(id),
    );
    const mended =
      named.length > 0 ? `, and its name from ${named.map((stage) => stage.id).join(', ')}` : '';
    app.ui.notify('accent', `Removed ${id}${mended}. Press z to undo.`);
  }
  const left = app.workflow.stages;
  return (left.find((stage) => stage.id === id) ?? left[index] ?? left.at(-1))?.id;
}

async function insertFromLibrary(
  app: App,
  after: string | undefined,
  title: readonly string[],
): Promise<string | undefined> {
  const { config, workflow } = app;
  const chosen = await pick(app.ui, {
    title: [...title, 'Stage library'],
    header: ['Stage', 'Route', 'Prompt'],
    // Nothing stops a stage library from using an id twice.
    rows: stageRows(app, config.stageLibrary).map((row, index) => ({
      ...row,
      id: String(index),
    })),
    empty: 'The stage library is empty. Add stages under stage_library in the config.',
  });
  const template = chosen === undefined ? undefined : config.stageLibrary[Number(chosen)];
  if (!template) return undefined;
  const stage = copyOf(config, template, workflow.stages);
  return (await editStages(app, insertStage(after, stage))) ? stage.id : undefined;
}
