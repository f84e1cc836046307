import { RouterError } from '@cli-router/core';
import type { Uses } from '../context/context.js';
import { runShell, shellFailure, type ShellContext } from '../context/shell.js';
import type { Receipt } from '../records/receipt.js';

const TIMEOUT_SECONDS = 60;

type OnFinishContext = ShellContext & Uses<'host' | 'journal'>;

/** Gives the receipt to `on_finish`, after a cancelled run too. Its failure is only a warning. */
export async function runOnFinish(context: OnFinishContext, receipt: Receipt): Promise<void> {
  const { host, folder, journal } = context;
  const { onFinish } = host.config.defaults;
  if (onFinish === undefined) return;
  const { cwd, env } = host;
  const output = folder.name(['on_finish'], '.log');
  const input = `${JSON.stringify(receipt)}\n`;
  // The cancellation that it is told of must not end it; one that comes while it runs does.
  const signal = host.signal?.aborted ? host.secondSignal : host.signal;
  const request = { cwd, env, timeoutSeconds: TIMEOUT_SECONDS, output, input, signal };
  try {
    const failed = shellFailure(await runShell(context, onFinish, request));
    if (failed) journal.warn(`on_finish ${failed}; its output is in ${output}`);
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    // The journal is no more writable than the hook's log was.
    host.onWarning?.(`on_finish: ${error.message}`);
  }
}
