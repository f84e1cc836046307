import { summariseRun } from '@cli-router/report/internal';
import {
  continueRun,
  readRun,
  resumeRun,
  runWorkflow,
  type Receipt,
} from '@cli-router/workflow/internal';
import { browseRun } from '../screens/run-details.js';
import type { Session } from '../session.js';
import { showDiff } from '../work/diff-screen.js';
import { askFollowUp, mergeRun, undo } from './after-run.js';
import { attach } from './attach.js';
import { follow, type Launch } from './follow.js';
import { LiveRun } from './live-run.js';
import type { RunAction } from './run-actions.js';
import { farewellOf, summary } from './summary.js';

/** Runs the workflow's enabled stages. Returns `false` if it was refused; the screen says why. */
export function runRequest(session: Session, prompt: string): Promise<boolean> {
  return runAndShow(session, (host) =>
    runWorkflow({ ...host, prompt, workflow: session.workflowName }),
  );
}

/** Watches a run for as long as another process has it, and then shows how it ended. */
export async function openRun(session: Session, id: string): Promise<void> {
  const ended = await attach(session, { title: ['Runs', id], id, canStop: true });
  if (ended) await showSummary(session, ended.run, ended.receipt);
}

/** Returns whether the screen that showed the run is now out of date. */
export async function actOnRun(session: Session, action: RunAction, id: string): Promise<boolean> {
  const isOutdated = await session.ui.attempt(async () => {
    const run = readRun(session.config, session.place, id);
    if (action === 'resume') return runAndShow(session, (host) => resumeRun({ ...host, id }));
    if (action === 'continue')
      return askFollowUp(session, run, (prompt) =>
        runAndShow(session, (host) => continueRun({ ...host, id, prompt })),
      );
    if (action === 'undo') return undo(session, run);
    if (action === 'diff') {
      const { tasks } = summariseRun(run, { details: true });
      await showDiff(
        session,
        ['Runs', id],
        tasks.flatMap(({ files }) => files),
      );
    } else await mergeRun(session, run);
    return false;
  });
  return isOutdated ?? false;
}

async function runAndShow(session: Session, launch: Launch): Promise<boolean> {
  if (!(await session.refresh())) return false;
  const run = new LiveRun(session.config);
  const receipt = await session.ui.attempt(() => follow(session, run, launch));
  if (!receipt?.run_id) return false;
  session.farewell = farewellOf(session, receipt);
  await showSummary(session, run, receipt);
  return true;
}

async function showSummary(session: Session, run: LiveRun, receipt: Receipt): Promise<void> {
  const id = receipt.run_id ?? '';
  const screen = summary(session, run, receipt);
  session.seen.add(id);
  for (;;) {
    const action = await session.ui.show(screen);
    const next = action === 'open' ? await browseRun(session, id) : action;
    if (next === 'back' || (next && (await actOnRun(session, next, id)))) return;
  }
}
