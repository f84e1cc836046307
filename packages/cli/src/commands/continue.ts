import { matchTask, meansTask } from '@cli-router/backlog/internal';
import { startOfRun } from '@cli-router/store/internal';
import { continueRun } from '@cli-router/workflow/internal';
import { runDetached } from '../background/run-detached.js';
import type { Context, Outcome } from '../context.js';
import type { CONTINUE_FLAGS } from '../declarations/options.js';
import { requirePrompt } from '../run/prompt-file.js';
import { runInTerminal, runSettings } from '../run/run-in-terminal.js';

export async function followUp(context: Context<typeof CONTINUE_FLAGS>): Promise<Outcome> {
  const { operands, options } = context;
  const [first = '', second] = operands;
  const found = first === '' ? undefined : matchTask(context.place, first);
  // An id with the prompt forgotten must not be taken for the prompt, and paid for.
  const isId =
    startOfRun(first) !== undefined || first === 'latest' || found?.task.head.id === first;
  const hasId = isId || (second ?? options['prompt-file'] ?? options.backlog) !== undefined;
  const [id, text] = hasId ? operands : [undefined, first];
  const prompt = await requirePrompt(context, text, 'Also handle an empty list');
  if (hasId && (options.backlog !== undefined || meansTask(context.place, first)))
    return (await import('./task.js')).sendBack(context, first, prompt);
  const request = { ...runSettings(options), id, prompt };
  if (options.detach) {
    const scope = await context.scope();
    return runDetached(context, { type: 'continue', options: { ...scope, ...request } });
  }
  return runInTerminal(context, (host) => continueRun({ ...host, ...request }));
}
