import { RouterError } from '@cli-router/core/internal';
import type { Uses } from '../context/context.js';
import type { Host } from '../options/host.js';
import type { Receipt } from '../records/receipt.js';
import { checkoutOf, runShell, shellFailure } from '../workspace/workspace.js';

const TIMEOUT_SECONDS = 60;

interface OnFinishContext extends Uses<'folder' | 'supervisor' | 'secrets'> {
  readonly host: Pick<Host, 'cwd' | 'env' | 'config' | 'signal' | 'secondSignal' | 'onWarning'>;
}

/** Gives the receipt to `on_finish`, after a cancelled run too. Its failure is only a warning. */
export async function runOnFinish(
  context: OnFinishContext,
  receipt: Receipt,
  warn: (message: string) => void,
): Promise<void> {
  const { host, folder } = context;
  const { onFinish } = host.config.defaults;
  if (onFinish === undefined) return;
  const output = folder.name(['on_finish'], '.log');
  const input = `${JSON.stringify(receipt)}\n`;
  // The cancellation that it is told of must not end it; one that comes while it runs does.
  const signal = host.signal?.aborted ? host.secondSignal : host.signal;
  const request = { line: onFinish, folder, output, input, signal };
  try {
    const hook = { ...request, purpose: 'hook', timeoutSeconds: TIMEOUT_SECONDS } as const;
    const failed = shellFailure(await runShell(checkoutOf(context), hook));
    if (failed) warn(`on_finish ${failed}; its output is in ${output}`);
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    // The journal is no more writable than the hook's log was.
    host.onWarning?.(`on_finish: ${error.message}`);
  }
}
