import { findWorkflow, parseConfig, routeTo } from '@cli-router/core';
import type { Host, RunSettings } from '../options/host.js';
import { prepareRun } from '../prepare/prepare-run.js';
import type { Receipt } from '../state/receipt.js';
import { startPrepared } from './start-run.js';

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
  const prepared = prepareRun({ ...host, config, prompt, route: { cli: tool } }, { workflow });
  return startPrepared({ ...prepared, command: 'tools test' }).result;
}
