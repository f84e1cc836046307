import { formatDuration, formatUsage } from '@cli-router/core';
import { listRuns, type RunSummary } from '@cli-router/workflow';
import { resume } from '../run/run-and-show.js';
import type { Session } from '../session.js';
import { fit, wrap } from '../text/layout.js';
import { paint } from '../text/style.js';
import { list, type Row } from '../widgets/list.js';
import { browseRun, RESUME, statusCell } from './run-details.js';

const MOST_RUNS = 500;

export async function runsScreen(session: Session): Promise<void> {
  let selected: string | undefined;
  for (;;) {
    const runs = listRuns(session.config, session.place, MOST_RUNS);
    const choice = await session.ui.show(
      list({
        title: ['Runs'],
        header: ['Run', 'Status', 'Time', 'Request'],
        rows: runs.map(rowOf),
        empty: 'There are no runs here yet. Start one from Prompt.',
        selected,
        note:
          runs.length < MOST_RUNS
            ? undefined
            : {
                tone: 'faint',
                text: `These are the newest ${MOST_RUNS}; cli-router runs lists them all.`,
              },
        actions: {
          open: { keys: ['enter'], hint: 'open', help: "List the run's attempts" },
          resume: RESUME,
        },
      }),
    );
    if (!choice) return;
    const { action, id } = choice;
    selected = id;
    if (id === undefined) continue;
    if (action === 'resume' || (await browseRun(session, id)) === 'resume')
      await resume(session, id);
  }
}

function rowOf(run: RunSummary): Row {
  const { id, workflow, exit_code, duration_seconds, usage, branch, prompt } = run;
  const facts = [workflow, exit_code !== null && `exit ${exit_code}`, formatUsage(usage), branch];
  return {
    id,
    cells: [
      id,
      statusCell(run.status),
      duration_seconds === null ? '' : formatDuration(duration_seconds),
      prompt,
    ],
    detail: (width) => [
      paint('faint', fit(facts.filter(Boolean).join(' · '), width)),
      ...wrap(prompt.slice(0, width * 40).trimEnd(), width),
    ],
  };
}
