// Runs of one read-only stage that no config declares.
import {
  findWorkflow,
  parseConfig,
  routeTo,
  type Config,
  type Workflow,
} from '@cli-router/core/internal';
import type { Host, RunSettings } from '../options/host.js';
import { prepareRun } from '../prepare/prepare-run.js';
import type { Receipt } from '../records/receipt.js';
import { createHandle, type RunHandle } from './handle.js';
import { startPrepared } from './start-run.js';

export interface TestToolOptions extends Host, Pick<RunSettings, 'strict'> {
  /** A configured tool or a built-in provider. */
  readonly tool: string;
  readonly prompt?: string | undefined;
}

export interface AskOptions extends Host, Omit<RunSettings, 'checks' | 'race'> {
  readonly prompt: string;
}

/** Runs one tool once, as a read-only stage with no fallback. */
export async function testTool({
  tool,
  prompt = 'CLI-Router tool test',
  ...host
}: TestToolOptions): Promise<Receipt> {
  // Refuses 'auto' and '' too, which a route would take for a request to pick a tool.
  routeTo(host.config, { cli: tool }, 'pin');
  const config = withDefaults(host.config, {
    trackChanges: false,
    budget: undefined,
    retryAfterSeconds: undefined,
  });
  const workflow = oneStage({ id: tool, fallback_tools: [] });
  const prepared = prepareRun({ ...host, config, prompt, route: { cli: tool } }, { workflow });
  return startPrepared({ ...prepared, command: 'tools test' }).result;
}

/**
 * Like `ask`, and returns at once.
 * @throws {RouterError} as `startRun` does.
 */
export function startAsk(options: AskOptions): RunHandle {
  return createHandle(options, (controls) => {
    const request = { ...options, ...controls, config: withDefaults(options.config, {}) };
    const prepared = prepareRun(request, { workflow: oneStage({ id: 'ask' }) });
    return startPrepared({ ...prepared, command: 'ask' });
  });
}

/** Puts a question to an agent that may only read, with the usual routing and fallback. */
export async function ask(options: AskOptions): Promise<Receipt> {
  return startAsk(options).result;
}

function oneStage(stage: { id: string; fallback_tools?: [] }): Workflow {
  const stages = [{ ...stage, access: 'read-only', updates_plan: false }];
  const text = JSON.stringify({ workflows: { [stage.id]: { stages } } });
  return findWorkflow(parseConfig(text, stage.id), stage.id);
}

/** Such a run is never resumed, so it must not pause, and it is no news for `on_finish`. */
function withDefaults(config: Config, changes: Partial<Config['defaults']>): Config {
  const defaults = {
    ...config.defaults,
    briefing: false,
    onFinish: undefined,
    notify: [],
    ...changes,
  };
  return { ...config, defaults };
}
