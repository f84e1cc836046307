import { plainText } from '@cli-router/core';
import { resumeRun, runWorkflow, type Receipt } from '@cli-router/workflow';
import { browseRun } from '../screens/run-details.js';
import type { Session } from '../session.js';
import { follow, type Launch } from './follow.js';
import { LiveRun } from './live-run.js';
import { outcomeOf, summary } from './summary.js';

/** Runs the workflow's enabled stages. Returns `false` if it was refused; the screen says why. */
export function runRequest(session: Session, prompt: string): Promise<boolean> {
  return runAndShow(session, (host) =>
    runWorkflow({ ...host, prompt, workflow: session.workflowName }),
  );
}

export function resume(session: Session, id: string): Promise<boolean> {
  return runAndShow(session, (host) => resumeRun({ ...host, id }));
}

async function runAndShow(session: Session, launch: Launch): Promise<boolean> {
  if (!(await session.refresh())) return false;
  const run = new LiveRun(session.config);
  const receipt = await session.ui.attempt(() => follow(session, run, launch));
  if (!receipt?.run_id) return false;
  session.farewell = farewellOf(session, receipt);

  const screen = summary(session, run, receipt);
  for (;;) {
    const action = await session.ui.show(screen);
    const next = action === 'open' ? await browseRun(session, receipt.run_id) : action;
    if (next === 'back' || (next === 'resume' && (await resume(session, receipt.run_id))))
      return true;
  }
}

function farewellOf(session: Session, receipt: Receipt): string {
  const lines = [`${outcomeOf(receipt)}: ${session.shorten(receipt.run_dir ?? '')}`];
  if (receipt.status !== 'succeeded')
    lines.push(`To go on: cli-router resume ${receipt.run_id ?? ''}`);
  return plainText(`${lines.join('\n')}\n`);
}
