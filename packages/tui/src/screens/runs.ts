import { formatDuration, formatUsage } from '@cli-router/core/internal';
import { listRuns, readRun, type RunSummary } from '@cli-router/workflow/internal';
import type { App } from '../app.js';
import { RUN_ACTIONS, suits } from '../run/run-actions.js';
import { actOnRun, openRun } from '../run/run-and-show.js';
import { fit, paint, wrap, type Cell } from '../text/layout.js';
import { chooseAction, type Row } from '../widgets/menu.js';
import { browseRun, statusCell } from './run-details.js';

const MOST_RUNS = 500;
const ONLY_THE_NEWEST = `These are the newest ${MOST_RUNS}; cli-router runs lists them all.`;

export async function runsScreen(app: App): Promise<void> {
  let selected: string | undefined;
  for (;;) {
    const runs = listRuns(app.config, app.place, MOST_RUNS);
    const choice = await chooseAction(app.ui, {
      title: ['Runs'],
      header: ['Run', 'Status', 'Time', 'Request'],
      rows: runs.map(rowOf),
      empty: 'There are no runs here yet. Start one from Prompt.',
      selected,
      note: runs.length < MOST_RUNS ? undefined : { tone: 'faint', text: ONLY_THE_NEWEST },
      actions: {
        open: { keys: ['enter'], hint: 'open', help: "List the run's attempts, or watch it run" },
        ...RUN_ACTIONS,
      },
      suits: (action, id) => runs.some((run) => run.id === id && suits(action, run)),
    });
    if (!choice) return;
    const { action, id } = choice;
    selected = id;
    if (id === undefined) continue;
    await app.ui.attempt(() => (action === 'open' ? open(app, id) : actOnRun(app, action, id)));
  }
}

async function open(app: App, id: string): Promise<unknown> {
  if (readRun(app.config, app.place, id).status === 'running') return openRun(app, id);
  for (;;) {
    const action = await browseRun(app, id);
    if (!action || (await actOnRun(app, action, id))) return undefined;
  }
}

/** A run that succeeded is shown by what it came to. */
function stateCell({ status, outcome }: RunSummary): Cell {
  if (outcome === 'needs_answer') return statusCell('paused', 'needs answer');
  if (outcome === 'held') return statusCell('paused', outcome);
  if (status !== 'succeeded' || outcome === null) return statusCell(status);
  const isDoubtful = outcome === 'unverified' || outcome === 'no_change';
  const text = outcome.replace('_', ' ');
  return isDoubtful ? { text: `! ${text}`, tone: 'warning' } : statusCell(status, text);
}

function rowOf(run: RunSummary): Row {
  const { id, workflow, exit_code, duration_seconds, usage, branch, prompt } = run;
  const facts = [workflow, exit_code !== null && `exit ${exit_code}`, formatUsage(usage), branch];
  return {
    id,
    cells: [
      id,
      stateCell(run),
      duration_seconds === null ? '' : formatDuration(duration_seconds),
      prompt,
    ],
    detail: (width) => [
      paint('faint', fit(facts.filter(Boolean).join(' · '), width)),
      ...wrap(prompt.slice(0, width * 40).trimEnd(), width),
    ],
  };
}
