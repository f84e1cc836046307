import { RouterError } from '@cli-router/core';
import { runShell, shellFailure } from '@cli-router/workflow/internal';
import type { BacklogReceipt } from '../records/receipt.js';
import { warn, type Uses } from './context.js';

const ON_FINISH_SECONDS = 60;

/** Gives the receipt to `on_finish`, after an interruption too. Its failure is only a warning. */
export async function runOnFinish(
  context: Uses<'options' | 'folder' | 'supervisor' | 'secrets' | 'backlog'>,
  receipt: BacklogReceipt,
): Promise<void> {
  const { cwd, env, config, signal, secondSignal, onWarning } = context.options;
  if (config.defaults.onFinish === undefined) return;
  const output = context.folder.name(['on_finish'], '.log');
  const request = {
    cwd,
    env,
    output,
    input: `${JSON.stringify(receipt)}\n`,
    timeoutSeconds: ON_FINISH_SECONDS,
  };
  try {
    // The cancellation that it is told of must not end it; one that comes while it runs does.
    const result = await runShell(context, config.defaults.onFinish, {
      ...request,
      signal: signal?.aborted ? secondSignal : signal,
    });
    const failed = shellFailure(result);
    if (failed)
      warn(context, `on_finish ${failed}; its output is in ${context.folder.path(output)}`);
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    onWarning?.(`on_finish: ${error.message}`);
  }
}
