import { isatty } from 'node:tty';
import { RouterError } from '@cli-router/core/internal';
import type { Context, Outcome } from '../context.js';
import type { WORKFLOW_OPTION } from '../declarations/options.js';
import { streamOf } from '../output/print.js';
import { signalExitCode, withSignals } from '../run/signals.js';

export async function tui(context: Context<typeof WORKFLOW_OPTION>): Promise<Outcome> {
  const { options, place } = context;
  const [prompt] = context.operands;
  await context.config();
  if (!isatty(0) || !isatty(1) || options.json) {
    throw new RouterError(
      'usage',
      'The TUI needs a terminal, and prints no JSON. In a script, use: cli-router run "prompt"',
    );
  }
  const { runTui } = await import('@cli-router/tui');
  const exit_code = await withSignals(async (signal) => {
    const code = await runTui({
      ...place,
      input: process.stdin,
      output: streamOf('stdout'),
      signal,
      configPath: options.config,
      workflow: options.workflow,
      prompt,
    });
    return signalExitCode(signal) ?? code;
  });
  return { receipt: { exit_code } };
}
