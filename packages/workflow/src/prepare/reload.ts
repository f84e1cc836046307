// A run is resumed with the config and plan as they are now, so that the user can mend them first.
import fs from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import {
  loadConfig,
  loadPlan,
  type Config,
  type Plan,
  type Stage,
} from '@cli-router/core/internal';
import type { RunFolder } from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import type { RunState } from '../state/run-state.js';
import { Secrets } from './secrets.js';

/** A run that was started with `--config` goes back to that file, unless another is named now. */
export async function reloadConfig(
  { request, config: { source } }: RunState,
  options: Host,
): Promise<Config> {
  const goesBack =
    options.config.discovered && !request.config_discovered && path.isAbsolute(source);
  return goesBack
    ? loadConfig({ cwd: options.cwd, env: options.env, path: source })
    : options.config;
}

/** The plan file as it is now; the run's own copy if it came from stdin or is gone. */
export async function reloadPlan(
  folder: RunFolder,
  { request }: RunState,
  { config, cwd, env }: Host,
  warn: (warning: string) => void,
): Promise<Plan | undefined> {
  if (!request.plan) return undefined;
  const secrets = new Secrets(config, env);
  const file = request.plan.path === null ? undefined : path.resolve(cwd, request.plan.path);
  const copy = fs.readFileSync(folder.path(request.plan.copy), 'utf8');
  if (file === undefined || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
    return loadPlan({
      from: Readable.from([Buffer.from(secrets.restore(copy, warn))]),
      config,
      cwd,
      env,
    });
  }
  const plan = await loadPlan({ from: file, config, cwd, env });
  if (secrets.redact(plan.text) !== copy)
    warn(`${request.plan.path ?? ''} has changed; finished steps are matched by id`);
  return plan;
}

/** The stages that the run was asked for by name, less any that has been disabled since. */
export function reloadSelection(
  { request }: RunState,
  stages: readonly Stage[],
): string[] | undefined {
  const isOff = (name: string): boolean =>
    stages.some(({ id, enabled }) => id === name && !enabled);
  return request.stages?.filter((name) => !isOff(name) || request.forced?.includes(name));
}
