import { detach } from '@cli-router/background/internal';
import {
  previewBacklog,
  type BacklogFolder,
  type BacklogOptions,
  type TaskPreview,
} from '@cli-router/backlog/internal';
import {
  counted,
  formatBudget,
  loadConfig,
  parseBacklogBudget,
  routeName,
  RouterError,
  type BacklogBudget,
} from '@cli-router/core/internal';
import type { App } from '../app.js';
import { labelled, wrapProse } from '../text/layout.js';
import { askTicks, type Row } from '../widgets/menu.js';
import { askLine, askYesOrNo } from '../widgets/questions.js';
import { waitOn } from '../widgets/wait.js';

export type StartRequest = Pick<
  BacklogOptions,
  'tasks' | 'cwd' | 'tag' | 'group' | 'workflow' | 'only' | 'budget'
>;

/**
 * Shows the tasks that would run and their routes, asks for a budget, and starts them in a process
 * that outlives the TUI. `undefined` if the user backs out.
 * @throws {RouterError} if the backlog is refused, or has no task to run.
 */
export async function startBacklog(
  app: App,
  from: readonly string[],
  request: StartRequest,
): Promise<BacklogFolder | undefined> {
  const { ui, place, routerFile } = app;
  const title = [...from, 'Start'];
  if (!(await app.refresh())) return undefined;
  const { cwd } = request;
  const config = cwd === place.cwd ? app.config : await loadConfig({ ...place, cwd });
  const options = { ...place, ...request, config };
  const { tasks, warnings } = await previewBacklog({ ...options, only: undefined });
  const pending = tasks.filter(({ state }) => state === 'pending');
  if (pending.length === 0) throw new RouterError('usage', 'No task is waiting to run.');

  const rows = pending.map(rowOf);
  const ticked = await askTicks(ui, {
    title,
    intro: 'The ticked tasks run. Your files stay as they are until you merge.',
    rows: () => rows,
    ticked: pending.flatMap(({ id }) => ((request.only?.includes(id) ?? true) ? id : [])),
    noun: 'task',
    verb: 'go on',
    purpose: 'Go on to the budget',
    note: warnings.length > 0 ? { tone: 'warning', text: warnings.join('\n') } : undefined,
  });
  const limit = ticked && (await askBudget(app, title, ticked.length, request.budget));
  if (!ticked || !limit) return undefined;

  // With no list, tasks that are added to the file in the night run too.
  const only = ticked.length < pending.length ? ticked : undefined;
  const start = async (
    sandbox: Pick<BacklogOptions, 'noSandbox'>,
  ): Promise<BacklogFolder | undefined> => {
    const starting = detach(
      { type: 'backlog', options: { ...options, ...limit, ...sandbox, only } },
      {
        routerFile,
        onWarning: (message) => warnings.includes(message) || ui.notify('warning', message),
      },
    );
    const work = await waitOn(ui, { title, text: 'Starting…' }, starting);
    return work.kind === 'backlog' ? work : undefined;
  };
  return start({}).catch(async (error: unknown) => {
    const isRefused = error instanceof RouterError && error.code === 'no_sandbox';
    if (!isRefused || config.defaults.sandbox.mode === 'required') throw error;
    const agrees = await askYesOrNo(ui, {
      title,
      lines: (width) => wrapProse(error.message, width),
      question: 'Go on without a sandbox?',
    });
    return agrees ? start({ noSandbox: true }) : undefined;
  });
}

function rowOf({ id, title, workflow, routes, waits_for }: TaskPreview): Row {
  const stages = routes.map((route) => `${route.stage_id} on ${routeName(route)}`);
  return {
    id,
    cells: [
      title,
      { text: [...new Set(routes.map(({ tool }) => tool))].join(', '), tone: 'accent' },
    ],
    detail: (width) => [
      ...labelled('id', [id], width),
      ...labelled('workflow', [`${workflow ?? ''}: ${stages.join(' → ')}`], width),
      ...labelled('after', [waits_for.join(', ')], width),
    ],
  };
}

async function askBudget(
  { ui }: App,
  title: readonly string[],
  count: number,
  before: BacklogBudget | undefined,
): Promise<{ budget: BacklogBudget | undefined } | undefined> {
  const without = before === undefined ? 'no limit' : `the ${formatBudget(before)} that it has`;
  const text = await askLine(ui, {
    title,
    label: `Its budget in dollars, or nothing for ${without}`,
    verb: `start ${counted(count, 'task')}`,
    note: { tone: 'faint', text: 'It runs in the background, and goes on if you quit.' },
    refuse: (typed) =>
      !typed.trim() || parseBacklogBudget(typed.trim())
        ? undefined
        : 'Type an amount, such as 10 or 2.50, or 20/day.',
  });
  return text === undefined ? undefined : { budget: parseBacklogBudget(text.trim()) ?? before };
}
