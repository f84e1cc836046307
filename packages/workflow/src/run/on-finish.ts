import { RouterError } from '@cli-router/core';
import type { Receipt } from '../receipt.js';
import type { Run } from './run.js';
import { runShell, shellFailure } from './shell.js';

const TIMEOUT_SECONDS = 60;

/** Gives the receipt to `on_finish`, after a cancelled run too. Its failure is only a warning. */
export async function notify(run: Run, receipt: Receipt): Promise<void> {
  const { onFinish } = run.host.config.defaults;
  if (onFinish === undefined || run.command === 'tools test') return;
  try {
    const output = run.folder.name(['on_finish'], '.log');
    const input = `${JSON.stringify(receipt)}\n`;
    const { cwd, env } = run.host;
    const request = { cwd, env, timeoutSeconds: TIMEOUT_SECONDS, output, input };
    const failed = shellFailure(await runShell(run, onFinish, request));
    if (!failed) return;
    run.reporter.warn(`on_finish ${failed}; its output is in ${output}`);
    run.ledger.save();
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    run.reporter.warn(`on_finish: ${error.message}`);
  }
}
