// What a run asks of the user at the terminal.
import { displayPath, messageOf, type Place } from '@cli-router/core/internal';
import {
  turnSandboxOff,
  type ApprovalRequest,
  type QuestionRequest,
} from '@cli-router/workflow/internal';
import { askLine, askYesOrNo } from '../output/ask.js';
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

/** Shows an agent's question at the terminal, and takes the answer. */
export function askQuestion(request: QuestionRequest): Promise<string | undefined> {
  const { stageId, question, signal } = request;
  printLines(['', `Stage '${stageId}' asks:`, '', question, ''], 'stderr');
  return askLine({ message: 'Your answer (none pauses the run):', signal });
}

/** Says why nothing can be confined, and asks whether to go on without a sandbox. */
export async function askUnconfined(refusal: string, place: Place): Promise<boolean> {
  printLines([...refusal.split('\n').slice(0, -1), ''], 'stderr');
  if (!(await askYesOrNo('Go on without a sandbox, and let agents do all that you can?')))
    return false;
  if (await askYesOrNo('Remember that in your own config?')) {
    const file = displayPath(await turnSandboxOff(place), place.cwd);
    printLines([`The sandbox's mode is now 'off' in ${file}.`], 'stderr');
  }
  return true;
}
