import { once } from 'node:events';
import { createInterface } from 'node:readline/promises';
import { displayPath, messageOf, oneLine } from '@cli-router/core';
import type { ApprovalRequest } from '@cli-router/workflow';
import { printLines, printWarning } from '../output/print.js';

/** Shows the plan at the terminal, and asks whether to go on, edit it, or stop. */
export async function askApproval({
  stageId,
  planFile,
  readPlan,
  editPlan,
  signal,
}: ApprovalRequest): Promise<boolean> {
  const name = displayPath(planFile, process.cwd());
  for (let show = true; ;) {
    const plan = readPlan();
    if (show && plan !== undefined) printLines(['', `${name}:`, '', plan.trimEnd(), ''], 'stderr');
    const question = oneLine(`Run '${stageId}'? [y] go on, [e] edit ${name}, [n] stop:`, 200);
    const answer = await ask(`${question} `, signal);
    if (answer === undefined || /^(n|no|s|stop)$/.test(answer)) return false;
    if (/^(y|yes|g|go)$/.test(answer)) return true;
    show = /^(e|edit)$/.test(answer);
    if (!show) continue;
    await editPlan({ input: process.stdin, output: process.stderr }).catch((error: unknown) =>
      printWarning(messageOf(error)),
    );
  }
}

/** `undefined` at the end of input, or when the run is cancelled. */
async function ask(question: string, signal: AbortSignal): Promise<string | undefined> {
  // The terminal keeps its own line editing, so Ctrl+C stays a signal and no mode needs restoring.
  const lines = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  try {
    const closed = once(lines, 'close').then(() => undefined);
    const answer = await Promise.race([
      lines.question(question, { signal }).catch(() => undefined),
      closed,
    ]);
    return answer?.trim().toLowerCase();
  } finally {
    lines.close();
  }
}
