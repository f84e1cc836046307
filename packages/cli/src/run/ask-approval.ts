import { displayPath, messageOf } from '@cli-router/core/internal';
import type { ApprovalRequest } from '@cli-router/workflow/internal';
import { askLine } from '../output/ask.js';
import { printLines, printWarning } from '../output/print.js';

const CHOICES = {
  approve: /^\s*(y|yes|g|go)\s*$/i,
  edit: /^\s*(e|edit)\s*$/i,
  stop: /^\s*(n|no|s|stop)\s*$/i,
};

/** Shows the plan at the terminal, and asks whether to go on, edit it, or stop. */
export async function askApproval(request: ApprovalRequest): Promise<boolean> {
  const { stageId, planFile, readPlan, editPlan, signal } = request;
  const name = displayPath(planFile, process.cwd());
  for (;;) {
    const plan = readPlan();
    if (plan !== undefined) printLines(['', `${name}:`, '', plan.trimEnd(), ''], 'stderr');
    // Not a `select`, where one stray Enter would approve.
    const answer = await askLine({
      message: `Run '${stageId}'? [y] go on, [e] edit ${name}, [n] stop:`,
      refuse: (text) =>
        Object.values(CHOICES).some((choice) => choice.test(text)) ? undefined : 'Type y, e or n.',
      signal,
    });
    if (answer === undefined || CHOICES.stop.test(answer)) return false;
    if (CHOICES.approve.test(answer)) return true;
    await editPlan({ input: process.stdin, output: process.stderr }).catch((error: unknown) =>
      printWarning(messageOf(error)),
    );
  }
}
