import { listBacklogs, type Backlog } from '@cli-router/backlog/internal';
import { isProviderName, oneLine, userConfigPath } from '@cli-router/core/internal';
import {
  backlogName,
  liveLines,
  readStatus,
  type BranchStates,
  type LiveWork,
  type StatusNeed,
} from '@cli-router/report/internal';
import { listProviders, readRun, starterConfig } from '@cli-router/workflow/internal';
import type { App } from '../app.js';
import { backlogScreen } from '../backlog/screen.js';
import { openRun } from '../run/run-and-show.js';
import { fit, labelled, paint, wrapProse, type Cell } from '../text/layout.js';
import { Polled } from '../ui/polled.js';
import { Leave } from '../ui/screen.js';
import { askTicks, chooseAction, type Row } from '../widgets/menu.js';
import { backlogsScreen, tallyOf } from './backlogs.js';
import { modelConfigScreen } from './model-config.js';
import { askAndRun } from './prompt.js';
import { runsScreen } from './runs.js';
import { stageConfigurationScreen } from './stage-configuration.js';
import { stageChain } from './stages.js';
import { installedCell } from './tool-picker.js';
import { workflowScreen } from './workflow.js';

type Flow = (app: App) => Promise<void>;

const ENTRIES: readonly { name: string; purpose: string; open: Flow }[] = [
  { name: 'Prompt', purpose: 'Type a request and run the workflow', open: askAndRun },
  { name: 'Workflow', purpose: 'Select, reorder and run stages', open: workflowScreen },
  {
    name: 'Stage configuration',
    purpose: "Edit each stage's prompt and model",
    open: stageConfigurationScreen,
  },
  { name: 'Model Config', purpose: 'Set providers, models and effort', open: modelConfigScreen },
  { name: 'Runs', purpose: 'Read past answers, or resume a run', open: runsScreen },
  { name: 'Backlog', purpose: 'Work through a task file', open: backlogsScreen },
  { name: 'Quit', purpose: '', open: () => Promise.reject(new Leave('shell')) },
];

/** Returns when the user quits. */
export async function mainMenu(app: App): Promise<void> {
  let selected: string | undefined;
  const menu: Flow = async () => {
    await app.refresh();
    const { ui } = app;
    const detail = (width: number): string[] => overview(app, width);
    const entries = ENTRIES.map(({ name, purpose, open }): WorkEntry => {
      return { id: name, cells: [name, { text: purpose, tone: 'faint' }], detail, open };
    });
    const known: BranchStates = new Map();
    const rows = new Polled(ui, entries, async () => [
      ...(await currentWork(app, known)),
      ...entries,
    ]);
    const choice = await rows.during(() =>
      chooseAction(ui, {
        title: [],
        rows: () => rows.value,
        selected,
        actions: { open: { keys: ['enter'], hint: 'open', help: 'Open' } },
        escape: {},
        status: () => (app.file.exists ? app.shorten(app.config.source) : 'built-in config'),
      }),
    );
    selected = choice?.id ?? selected;
    await rows.value.find(({ id }) => id === choice?.id)?.open(app);
  };

  // Someone with work under way has got by without a config, and is here for that work.
  let staying =
    app.file.exists || (await currentWork(app)).length > 0 || (await visit(app, firstRun));
  while (staying) staying = await visit(app, menu);
}

/** Returns `false` if the user has quit. */
async function visit(app: App, flow: Flow): Promise<boolean> {
  try {
    await app.ui.attempt(() => flow(app));
    return true;
  } catch (error) {
    if (error instanceof Leave) return error.to === 'menu';
    throw error;
  }
}

function overview(app: App, width: number): string[] {
  const { config, workflowName } = app;
  const workflow = config.workflows.get(workflowName);
  const warnings = config.warnings.flatMap((warning) => wrapProse(`warning: ${warning}`, width));
  const chain = workflow ? stageChain(workflow) : 'no longer in the config';
  return [
    paint('faint', fit(`${workflowName}: ${chain}`, width)),
    ...warnings.map((line) => paint('warning', line)),
  ];
}

// The live and unreviewed work with which the main menu leads.

export interface WorkEntry extends Row {
  readonly open: (app: App) => Promise<void>;
}

/** More would push the other entries off a small screen. Backlog and Runs list the rest. */
const MOST_ENTRIES = 5;
const NAME_LENGTH = 28;

const RUN_NEEDS: Readonly<Partial<Record<StatusNeed['next_step'], string>>> = {
  answer: 'Run: needs your answer',
  approve: 'Run: needs your approval',
  merge: 'Run: ready to merge',
};

/** A backlog that needs the user comes first, and then what is live. `known` spares a caller that polls from asking git again. */
async function currentWork(app: App, known?: BranchStates): Promise<WorkEntry[]> {
  const { live, needs } = await readStatus(app.scope, { known });
  // A failure that the user has just been shown needs no reminder.
  const waiting = needs.filter(({ id, next_step }) => next_step in RUN_NEEDS || !app.seen.has(id));
  const needy = waiting.filter(({ kind }) => kind === 'backlog');
  const ids = [...new Set([...needy, ...live, ...waiting].map(({ id }) => id))];
  const hasBacklog = [...live, ...waiting].some(({ kind }) => kind === 'backlog');
  const backlogs = hasBacklog ? listBacklogs(app.place) : [];
  return ids.slice(0, MOST_ENTRIES).map((id) => {
    const now = live.find((work) => work.id === id);
    const backlog = backlogs.find((each) => each.id === id);
    const need = waiting.find((each) => each.id === id);
    return backlog ? backlogEntry(backlog, now) : runEntry(app, id, now, need);
  });
}

function backlogEntry(backlog: Backlog, now: LiveWork | undefined): WorkEntry {
  const tally = tallyOf(backlog);
  return {
    id: backlog.id,
    cells: cellsOf(backlogName(backlog), `Backlog: ${tally}`, now),
    detail: (width) => [
      ...labelled('now', now ? liveLines(now) : [], width),
      ...labelled('tasks', [tally], width),
      ...labelled('branch', [backlog.state.branch?.name], width),
    ],
    open: (app) => backlogScreen(app, backlog),
  };
}

function runEntry(
  { config, place }: App,
  id: string,
  now: LiveWork | undefined,
  need: StatusNeed | undefined,
): WorkEntry {
  const { prompt } = readRun(config, place, id);
  const state = now
    ? 'Run: running'
    : ((need && RUN_NEEDS[need.next_step]) ?? 'Run: did not finish');
  return {
    id,
    cells: cellsOf(prompt || id, state, now),
    detail: (width) => [
      ...labelled('now', now ? liveLines(now) : [need?.text], width),
      ...labelled('request', [oneLine(prompt, 2 * width)], width),
      ...labelled('run', [id], width),
    ],
    open: (app) => openRun(app, id),
  };
}

function cellsOf(name: string, state: string, now: LiveWork | undefined): Cell[] {
  const tone = now ? 'accent' : 'warning';
  return [
    { text: `${now ? '●' : '!'} ${oneLine(name, NAME_LENGTH)}`, tone },
    { text: state, tone },
  ];
}

/** Asks which providers to enable, and writes the user's config. Esc goes on without one. */
async function firstRun(app: App): Promise<void> {
  const { ui, place, file } = app;
  const providers = listProviders(place);
  const target = app.shorten(userConfigPath(place));
  let ticked = providers.flatMap(({ name, path }): string[] => (path === undefined ? [] : [name]));
  while (!file.exists) {
    const chosen = await askTicks(ui, {
      title: ['Welcome'],
      intro:
        'Which providers should CLI-Router use? The first that you tick runs the stages, and the others take over when it is down.',
      rows: (order) =>
        providers.map(({ name, title, path, install }) => ({
          id: name,
          cells: [
            name,
            { text: title, tone: 'faint' },
            installedCell(path),
            name === order[0] ? 'runs the stages' : order.includes(name) ? 'fallback' : '',
          ],
          detail: (width) =>
            wrapProse(path ? app.shorten(path) : `To install it: ${install}`, width),
        })),
      ticked,
      noun: 'provider',
      verb: 'save',
      purpose: 'Write the config',
      note: { tone: 'faint', text: `Your choice is saved to ${target}.` },
      escape: { hint: 'skip', help: 'Go on with the built-in config' },
    });
    if (!chosen) return;
    ticked = chosen;
    // Another process may have written a config while this screen was open.
    if (!(await app.refresh()) || app.file.exists) continue;
    await ui.attempt(() => {
      file.write(starterConfig({ providers: chosen.filter(isProviderName) }));
      ui.notify('good', `Wrote ${target}.`);
    });
  }
}
