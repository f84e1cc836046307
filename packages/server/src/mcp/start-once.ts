import { setTimeout as sleep } from 'node:timers/promises';
import { detach, type RunWork, type Start } from '@cli-router/background/internal';
import { digest, RouterError } from '@cli-router/core/internal';
import { isSupervised } from '@cli-router/engine/internal';
import { readStatus } from '@cli-router/report/internal';
import { lock } from '@cli-router/store/internal';
import {
  createRedaction,
  planLocksDir,
  readRunState,
  savedPrompt,
} from '@cli-router/workflow/internal';
import type { McpOptions } from './options.js';

const RETRY_MS = 100;

type Request = Extract<Start, { type: 'run' | 'ask' }>;

/** Agents that could start agents would spend without end, out of any budget's sight. */
export function refuseRouterAgent({ env }: McpOptions): void {
  if (!isSupervised(env)) return;
  const message =
    'CLI-Router started you, so you cannot start or stop other agents. Do the work yourself.';
  throw new RouterError('usage', message);
}

/**
 * Starts a detached run, unless the same one is live. A client may repeat a call that it thinks
 * has timed out, even to a new server, so the records are asked and not this process's memory.
 */
export async function startOnce(request: Request, options: McpOptions): Promise<{ readonly run: RunWork; readonly isNew: boolean }> {
  refuseRouterAgent(options);
  const wanted = signatureOf(request);
  const mine = { runId: '', resources: [digest(wanted)] };
  for (;;) {
    const held = await lock(planLocksDir(options), mine);
    if ('rival' in held) {
      await sleep(RETRY_MS);
      continue;
    }
    try {
      const { live } = await readStatus(request.options);
      const twin = live.find(({ kind, dir }) => kind === 'run' && signatureAt(dir) === wanted);
      const { id, dir } = twin ?? (await detach(request, { routerFile: options.routerFile }));
      return { run: { kind: 'run', id, dir }, isNew: twin === undefined };
    } finally {
      held.release();
    }
  }
}

function signatureOf({ type, options }: Request): string {
  const { config, env, prompt = '', route: { cli, model, effort } = {} } = options;
  const workflow = type === 'run' ? (options.workflow ?? 'default') : undefined;
  return JSON.stringify([workflow, createRedaction(config, env)(prompt), cli, model, effort]);
}

function signatureAt(dir: string): string | undefined {
  const state = readRunState(dir);
  const isAsk = state?.command === 'ask';
  if (!state || (!isAsk && state.branch === null)) return undefined;
  const { cli, model, effort } = state.request.route;
  const workflow = isAsk ? undefined : state.workflow;
  return JSON.stringify([workflow, savedPrompt(dir, state), cli, model, effort]);
}
