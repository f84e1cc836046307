import { RESUME_OPTIONS } from '@cli-router/core/internal';
import { resumeRun } from '@cli-router/workflow/internal';
import { optionsOf } from '../args/option.js';
import { runDetached } from '../background/run-detached.js';
import type { Context, Outcome } from '../context.js';
import type { RESUME_FLAGS } from '../declarations/options.js';
import { runInTerminal, runSettings } from '../run/run-in-terminal.js';

export async function resume(context: Context<typeof RESUME_FLAGS>): Promise<Outcome> {
  const { options } = context;
  const [id] = context.operands;
  const request = { ...runSettings(options), ...optionsOf(RESUME_OPTIONS, options), id };
  if (options.detach) {
    const scope = await context.scope();
    return runDetached(context, { type: 'resume', options: { ...scope, ...request } });
  }
  return runInTerminal(context, (host) => resumeRun({ ...host, ...request }));
}
