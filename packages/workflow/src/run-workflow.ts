import { findWorkflow, parseConfig, routeTo } from '@cli-router/core';
import type { Host, RunOptions, RunSettings } from './options.js';
import { prepareJob } from './prepare/job.js';
import type { Receipt } from './receipt.js';
import { openRun } from './run/open.js';

/**
 * Runs a workflow or a plan. A stage that fails is reported in the receipt.
 * @throws {RouterError} if the run is refused; it has then started and left nothing.
 */
export async function runWorkflow(options: RunOptions): Promise<Receipt> {
  return openRun(prepareJob(options));
}

export interface TestToolOptions extends Host, Pick<RunSettings, 'strict'> {
  /** A configured tool or a built-in provider. */
  readonly tool: string;
  readonly prompt?: string | undefined;
}

/** Runs one tool once, as a read-only stage with no fallback. */
export async function testTool({
  tool,
  prompt = 'CLI-Router tool test',
  ...host
}: TestToolOptions): Promise<Receipt> {
  // Refuses 'auto' and '' too, which a route would take for a request to pick a tool.
  routeTo(host.config, { cli: tool }, 'pin');
  const stages = [{ id: tool, access: 'read-only', updates_plan: false }];
  const workflow = findWorkflow(
    parseConfig(JSON.stringify({ workflows: { test: { stages } } }), 'tools test'),
    'test',
  );
  const config = {
    ...host.config,
    defaults: { ...host.config.defaults, trackChanges: false, budget: undefined },
  };
  const job = prepareJob({ ...host, config, prompt, route: { cli: tool } }, { workflow });
  return openRun({ ...job, command: 'tools test' });
}
